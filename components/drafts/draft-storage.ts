import { z } from "zod";
import { behaviorSchema } from "@/lib/domain/behavior";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemContent, ItemKind } from "@/lib/workspace/items";
import { isRecord } from "./field-changes";

export const SCHEMAS: { [Kind in ItemKind]: z.ZodType<ContentByKind[Kind]> } = {
  behaviors: behaviorSchema,
  services: serviceSchema,
  personas: personaSchema,
  scenarios: scenarioSchema,
};

/** Unsaved content, and the version it was started from. */
export interface Edit<Content> {
  base: Pick<Item<Content>, "version" | "content">;
  content: Content;
}

const fieldsSchema = z.record(z.string(), z.unknown());
const storedSchema = z.object({
  base: z.object({ version: z.int().min(0), content: fieldsSchema }),
  content: fieldsSchema,
});

/** A new item gets another id on every visit, so its draft goes by the name or the trigger it started with. */
export function draftKey(kind: ItemKind, { id, version, content }: Item<ItemContent>): string {
  if (version > 0) return `draft:saved:${kind}:${id}`;
  const [trigger = ""] = "conversation_triggers" in content ? content.conversation_triggers : [];
  return `draft:new:${kind}:${content.name || trigger}`;
}

function withDefaults(defaults: unknown, value: unknown): unknown {
  if (!isRecord(defaults) || !isRecord(value)) return value === undefined ? defaults : value;
  const filled = Object.keys(defaults).map((key) => [key, withDefaults(defaults[key], value[key])]);
  return { ...value, ...Object.fromEntries(filled) };
}

/** An empty name or a value out of range is unfinished work. A wrong shape would break the form. */
function breaksShape(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "invalid_type") return issue.expected !== "int";
  return issue.code === "invalid_value" || issue.code === "unrecognized_keys";
}

export function parseEdit<Content>(schema: z.ZodType<Content>, json: string): Edit<Content> | null {
  const stored = storedSchema.safeParse(JSON.parse(json)).data;
  if (!stored) return null;
  const defaults = schema.parse({ name: "Untitled" });
  const content = withDefaults(defaults, stored.content);
  if (schema.safeParse(content).error?.issues.some(breaksShape)) return null;
  const base = { ...stored.base, content: withDefaults(defaults, stored.base.content) };
  return { base, content } as Edit<Content>;
}
