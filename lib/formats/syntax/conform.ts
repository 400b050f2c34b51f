import { z } from "zod";
import { cached } from "@/lib/domain/cache";
import { guidelineSchema } from "@/lib/domain/service";
import { type Document, hasAny, isRecord, type Path } from "./document";
import { folded } from "./text";

const yesOrNoSchema = z.stringbool();

/** As in `1.000`, which is one in some countries and a thousand in others. */
export const GROUPED_DIGITS = /^\d{1,3}([.,\s]\d{3})+$/;

/** Gets the field's path without its list positions, as in `actions.tool_id`. */
export type OnUnknownField = (field: string) => void;

export function holdsNothing(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === "";
}

/** The schema under its default and its leave to be absent. */
export function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  const isWrapper =
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault ||
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable;
  return isWrapper ? unwrapped(schema.unwrap()) : schema;
}

/** Our unions are of a list, a set of fields and a single value, so the value's shape picks the option. */
function fits(option: z.core.$ZodType, value: unknown): boolean {
  if (option instanceof z.ZodArray) return Array.isArray(value);
  if (option instanceof z.ZodObject || option instanceof z.ZodRecord) return isRecord(value);
  return typeof value !== "object";
}

/** Rewrites what people type into what the schema means. Anything else is left for the schema to refuse. */
export function conform(schema: z.core.$ZodType, document: Document, onUnknown?: OnUnknownField): unknown {
  const inner = new Map<z.core.$ZodType, z.core.$ZodType>();

  function conformAt(outer: z.core.$ZodType, value: unknown, path: Path): unknown {
    const expected = cached(inner, outer, () => unwrapped(outer));
    if (expected === guidelineSchema && !hasAny(value, "text", "locked")) {
      return { text: conformAt(guidelineSchema.shape.text, value, path) };
    }
    if (expected instanceof z.ZodUnion) {
      const option = expected.options.find((candidate) => fits(unwrapped(candidate), value));
      return option ? conformAt(option, value, path) : value;
    }
    if (isRecord(value))
      return expected instanceof z.ZodObject ? conformFields(expected, value, path) : value;
    if (Array.isArray(value) && expected instanceof z.ZodArray) {
      return value.map((entry, index) => conformAt(expected.element, entry, [...path, index]));
    }
    const isNumberOrBoolean = typeof value === "number" || typeof value === "boolean";
    if (expected instanceof z.ZodString) {
      return isNumberOrBoolean ? (document.spellingOf(path) ?? String(value)) : value;
    }
    if (expected instanceof z.ZodBoolean && (typeof value === "string" || typeof value === "number")) {
      return yesOrNoSchema.safeParse(folded(String(value))).data ?? value;
    }
    if (typeof value !== "string") return value;
    if (expected instanceof z.ZodEnum) return folded(value);
    const isWhole = expected instanceof z.ZodNumber && expected.format === "safeint";
    if (isWhole && GROUPED_DIGITS.test(folded(value))) return value;
    if (expected instanceof z.ZodNumber || expected instanceof z.ZodLiteral) {
      return /^[+-]?\d*\.?\d+(e[+-]?\d+)?$/.test(folded(value)) ? Number(folded(value)) : value;
    }
    return value;
  }

  function conformFields(expected: z.ZodObject, fields: Record<string, unknown>, path: Path): unknown {
    return Object.fromEntries(
      Object.entries(fields).map(([key, value]) => {
        const known = Object.hasOwn(expected.shape, key);
        // An empty value asks for the default.
        if (known && value === null) return [key, undefined];
        const field = known ? expected.shape[key] : expected.def.catchall;
        if (field) return [key, conformAt(field, value, [...path, key])];
        if (!holdsNothing(value))
          onUnknown?.([...path, key].filter((step) => typeof step === "string").join("."));
        return [key, value];
      }),
    );
  }

  return conformAt(schema, document.value, []);
}
