import { isDeepStrictEqual } from "node:util";
import Papa from "papaparse";
import type { Behavior } from "@/lib/domain/behavior";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { groupBy } from "@/lib/domain/group-by";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { keywordTriggerSchema } from "@/lib/domain/triggers";
import { asTextCell, ONE_PER_LINE } from "../sheets/cells";
import { COLUMN_FIELDS, COLUMNS, type ColumnField, holdsList } from "../sheets/columns";
import { fieldOf } from "../syntax/document";
import { folded } from "../syntax/text";
import type { Losses } from "./losses";

/** The others say the same as one of these, in another way. */
const FIELDS = COLUMN_FIELDS.filter(
  (field) => !["when", "trigger", "overrides_instructions"].includes(field),
);
const PATHS = new Set(FIELDS.map((field) => COLUMNS[field].path.join(".")));

/** Excel takes a CSV for UTF-8 only if it starts with a byte-order mark. */
export function csvText(fields: readonly ColumnField[], rows: readonly string[][]): string {
  const headers = fields.map((field) => COLUMNS[field].label + (holdsList(field) ? ` ${ONE_PER_LINE}` : ""));
  return `\uFEFF${Papa.unparse([headers, ...rows])}\r\n`;
}

function cellOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(value);
  if (Array.isArray(value))
    return asTextCell(value.map((entry: string) => entry.replace(/\s*[\r\n]\s*/g, " ")).join("\n"));
  return asTextCell(String(value ?? ""));
}

function toRow(
  { id, content }: Item<Behavior>,
  serviceNames: ReadonlyMap<string, string>,
  partnerNames: ReadonlyMap<string, string>,
  losses: Losses,
  hasTwin: boolean,
): string[] {
  const words = content.keywords[0]?.words ?? [];
  const hasPlainKeywords =
    words.length > 0 && isDeepStrictEqual(content.keywords, [keywordTriggerSchema.parse({ words })]);
  const hasUsualModel = content.threshold_model === DEFAULT_EMBEDDING_MODEL;
  losses.addAllBut(content, (field) => PATHS.has(field) && (field !== "threshold" || hasUsualModel));
  if (content.keywords.length > 0 && !hasPlainKeywords) {
    losses.add(content, "keywords", "left out, since a cell holds only plain keywords with no options");
  }
  const written = {
    ...content,
    id: id === content.name && !hasTwin ? "" : id,
    keywords: hasPlainKeywords ? words : [],
    threshold: hasUsualModel ? content.threshold : null,
    applied_to_services: content.applied_to_services.map((service) => serviceNames.get(service) ?? service),
    alongside: {
      ...content.alongside,
      behaviors: content.alongside?.behaviors.map((partner) => partnerNames.get(partner) ?? partner),
    },
  };
  return FIELDS.map((field) => {
    const value = fieldOf(written, ...COLUMNS[field].path);
    if (Array.isArray(value) && value.some((entry: string) => /[\r\n]/.test(entry))) {
      losses.mention(
        content,
        COLUMNS[field].path.join("."),
        "has line breaks inside an entry, which become spaces",
      );
    }
    if (typeof value === "string" && value.includes("\r")) {
      losses.mention(
        content,
        COLUMNS[field].path.join("."),
        "has carriage returns, which are read back as line breaks",
      );
    }
    return cellOf(value);
  });
}

/** A row for each behavior, in the columns that an import knows. */
export function behaviorsCsv({ services }: Workspace, losses: Losses): string {
  const names = new Map(
    services.flatMap(({ id, content }) => (content.is_archived ? [] : [[id, content.name] as const])),
  );
  const namesakes = groupBy(losses.behaviors, ({ content }) => folded(content.name));
  const hasTwin = ({ content }: Item<Behavior>): boolean => namesakes.get(folded(content.name))?.length !== 1;
  const partners = new Map(losses.behaviors.map((one) => [one.id, hasTwin(one) ? one.id : one.content.name]));
  return csvText(
    FIELDS,
    losses.behaviors.map((behavior) => toRow(behavior, names, partners, losses, hasTwin(behavior))),
  );
}
