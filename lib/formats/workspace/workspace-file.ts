import { z } from "zod";
import { idSchema, noteSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import { testSetSchema } from "@/lib/domain/test-set";
import { waiverSchema } from "@/lib/domain/waiver";
import type { ItemKind } from "../import-result";
import { checkBehaviorCount, type Report } from "../report";
import { children, type Document, fieldOf, fileOf, hasAny, invalidDocument } from "../syntax/document";
import { validate } from "../syntax/validate";
import { behaviorEntrySchema } from "./behavior-entry";
import { withoutRecordKeeping } from "./record-keeping";

export const FORMAT_VERSION = 1;

const withId = { id: idSchema.optional() };

/** In the order of a file, which is also the order in which references are resolved. */
export const ENTRY_SCHEMAS = {
  services: serviceSchema.extend(withId),
  personas: personaSchema.extend(withId),
  behaviors: behaviorEntrySchema,
  pair_rules: pairRuleSchema.extend(withId),
  scenarios: scenarioSchema.extend({ ...withId, service: text(LIMITS.name).optional() }),
  waivers: waiverSchema.extend(withId),
} satisfies Record<ItemKind, z.ZodObject>;
export const ITEM_KINDS = Object.keys(ENTRY_SCHEMAS) as ItemKind[];

const LIST_SCHEMAS = { ...ENTRY_SCHEMAS, test_sets: testSetSchema };
type List = keyof typeof LIST_SCHEMAS;
const LISTS = Object.keys(LIST_SCHEMAS) as List[];

const headSchema = z.strictObject({
  $schema: z.string().optional(),
  format_version: z.literal(FORMAT_VERSION, `must be the number ${FORMAT_VERSION}`).optional(),
  notice: noteSchema,
});

function listsOf(entrySchema: (kind: List) => z.ZodType): Record<string, z.ZodType> {
  return Object.fromEntries(LISTS.map((kind) => [kind, z.array(entrySchema(kind)).default([])]));
}

export const workspaceFileSchema = headSchema.extend(listsOf((kind) => LIST_SCHEMAS[kind]));

/** Entries are validated one by one, so that a bad one leaves the rest. */
const outlineSchema = headSchema.extend(listsOf(() => z.unknown()));

export function isWorkspaceFile(value: unknown): boolean {
  return hasAny(value, "format_version", "notice", ...LISTS);
}

/** Comes before all other checks, which would only complain of fields that they do not know yet. */
function refuseNewerFormat(document: Document): void {
  const version = fieldOf(document.value, "format_version");
  if (typeof version !== "number" || version <= FORMAT_VERSION) return;
  const message = `is ${version}, and this Behavior Studio reads up to ${FORMAT_VERSION}. Update it to read this file.`;
  throw invalidDocument(document, [{ path: ["format_version"], message }]);
}

export function readWorkspaceFile(document: Document, report: Report): void {
  refuseNewerFormat(document);
  const { notice } = validate(outlineSchema, withoutRecordKeeping(document, outlineSchema, report));
  checkBehaviorCount(children(document, "behaviors").length, fileOf(document));
  report.notice ||= String(notice);
  for (const kind of LISTS) {
    for (const entry of children(document, kind))
      report.add(kind, withoutRecordKeeping(entry, LIST_SCHEMAS[kind], report));
  }
}

/** Behaviors in Amigo's flat shape, which a workspace file takes as they are. */
export function readFlatBehaviors(records: readonly Document[], report: Report): void {
  for (const record of records)
    report.add("behaviors", withoutRecordKeeping(record, behaviorEntrySchema, report));
}
