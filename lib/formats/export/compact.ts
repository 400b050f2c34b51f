import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { perObject } from "@/lib/domain/cache";
import { guidelineSchema } from "@/lib/domain/service";
import { unwrapped } from "../syntax/conform";
import { isRecord } from "../syntax/document";

const defaultOf = perObject((schema: z.core.$ZodType) => z.safeParse(schema, undefined).data);

function compactValue(outer: z.core.$ZodType, value: unknown): unknown {
  const schema = unwrapped(outer);
  if (schema === guidelineSchema && isRecord(value) && !value.locked) return value.text;
  if (schema instanceof z.ZodObject && isRecord(value)) return compact(schema, value);
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((entry) => compactValue(schema.element, entry));
  return value;
}

/**
 * The fields that differ from their defaults, in the schema's order, and then any others by name.
 * Those in `always` are given even at their defaults.
 */
export function compact(
  schema: z.ZodObject,
  content: object,
  always: readonly string[] = [],
): Record<string, unknown> {
  const fields = new Map(Object.entries(content));
  const known = Object.entries(schema.shape)
    .filter(([key, field]) => always.includes(key) || !isDeepStrictEqual(fields.get(key), defaultOf(field)))
    .map(([key, field]) => [key, compactValue(field, fields.get(key))]);
  const others = [...fields.keys()].filter((key) => !Object.hasOwn(schema.shape, key)).sort();
  return Object.fromEntries([...known, ...others.map((key) => [key, fields.get(key)])]);
}
