import { z } from "zod";
import { guidelineSchema } from "@/lib/domain/service";
import { type Document, isRecord, type Path } from "./document";

const yesOrNoSchema = z.stringbool();

/** Rewrites what people type into what the schema means. Anything else is left for the schema to refuse. */
export function conform(schema: z.core.$ZodType, document: Document): unknown {
  function conformAt(expected: z.core.$ZodType, value: unknown, path: Path): unknown {
    if (
      expected instanceof z.ZodDefault ||
      expected instanceof z.ZodPrefault ||
      expected instanceof z.ZodOptional ||
      expected instanceof z.ZodNullable
    ) {
      return conformAt(expected.unwrap(), value, path);
    }
    if (expected === guidelineSchema && !(isRecord(value) && "text" in value)) {
      return { text: conformAt(guidelineSchema.shape.text, value, path) };
    }
    if (expected instanceof z.ZodObject && isRecord(value)) return conformFields(expected, value, path);
    if (expected instanceof z.ZodArray && Array.isArray(value)) {
      return value.map((entry, index) => conformAt(expected.element, entry, [...path, index]));
    }
    if (typeof value === "number" || typeof value === "boolean") {
      return expected instanceof z.ZodString ? (document.spellingOf(path) ?? String(value)) : value;
    }
    if (typeof value !== "string") return value;
    if (expected instanceof z.ZodEnum) return value.trim().toLowerCase();
    if (expected instanceof z.ZodNumber || expected instanceof z.ZodLiteral) {
      return /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
    }
    if (expected instanceof z.ZodBoolean) return yesOrNoSchema.safeParse(value).data ?? value;
    return value;
  }

  function conformFields(expected: z.ZodObject, fields: Record<string, unknown>, path: Path): unknown {
    return Object.fromEntries(
      Object.entries(fields).map(([key, value]) => {
        const known = Object.hasOwn(expected.shape, key);
        // An empty value asks for the default.
        if (known && value === null) return [key, undefined];
        const field = known ? expected.shape[key] : expected.def.catchall;
        return [key, field ? conformAt(field, value, [...path, key]) : value];
      }),
    );
  }

  return conformAt(schema, document.value, []);
}
