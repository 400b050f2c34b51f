import Papa from "papaparse";
import { z } from "zod";
import { type AuditFacets, auditFacets, findAuditRows, type NamedAuditRow } from "@/db/audit-queries";
import { keyIn, type Page, pageFrom, pageQuery, sequenceKey } from "@/lib/domain/paging";
import type { Stores } from "@/lib/workspace/stores";
import { endSchema, startSchema } from "./instants";

export const auditFilterSchema = z.object({
  actor: z.string().optional(),
  action: z.string().optional(),
  subject_kind: z.string().optional(),
  subject_id: z.string().optional(),
  from: startSchema.optional(),
  to: endSchema.optional(),
});

export const auditQuerySchema = auditFilterSchema.extend(pageQuery.shape);

/** Newest first. */
export interface AuditPage extends Page<NamedAuditRow> {
  facets: AuditFacets;
}

export async function searchAudit(
  { database }: Stores,
  { limit, cursor, ...filter }: z.infer<typeof auditQuerySchema>,
): Promise<AuditPage> {
  const rows = await findAuditRows(database, { ...filter, before: keyIn(cursor, sequenceKey) }, limit + 1);
  return { ...pageFrom(rows, limit, ({ sequence }) => sequence), facets: await auditFacets(database) };
}

const COLUMNS = [
  "sequence",
  "at",
  "actor",
  "action",
  "subject_kind",
  "subject_id",
  "subject_name",
  "before",
  "after",
  "hash",
] as const satisfies (keyof NamedAuditRow)[];

/** Some spreadsheets skip spaces before a formula, and take the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Every matching entry, oldest first. A cell that a spreadsheet would run is marked as text. */
export async function auditCsv(
  { database }: Stores,
  filter: z.infer<typeof auditFilterSchema>,
): Promise<string> {
  const rows = await findAuditRows(database, filter, Number.MAX_SAFE_INTEGER);
  const cell = (value: unknown): unknown =>
    value !== null && typeof value === "object" ? JSON.stringify(value) : value;
  const data = rows.reverse().map((row) => COLUMNS.map((column) => cell(row[column])));
  return Papa.unparse([COLUMNS, ...data], { escapeFormulae: FORMULA, quotes: true });
}
