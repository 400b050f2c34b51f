import { z } from "zod";
import { nameSchema } from "@/lib/domain/fields";
import { IMPORT_FORMATS, type ImportFormat } from "./import-result";
import { promptSectionSchema } from "./prompt/sections";
import { columnFieldSchema } from "./sheets/columns";

export const SEPARATORS = ["line", "|", ";", ","] as const;
export type Separator = (typeof SEPARATORS)[number];

const fileOptionsSchema = z
  .strictObject({
    /** Takes the place of recognition. */
    format: z.enum(Object.keys(IMPORT_FORMATS) as ImportFormat[]),
    /** By header, over the guessed mapping. Null leaves a column out. */
    columns: z.record(z.string(), columnFieldSchema.nullable()),
    /** For a missing column or an empty cell, as one would type it in the cell. */
    defaults: z.partialRecord(columnFieldSchema, z.string()),
    /** What divides a cell that holds a list. */
    separator: z.enum(SEPARATORS),
    /** A row with no name belongs to the behavior above it, as under merged cells. */
    fill_down: z.boolean(),
    /** The one sheet of a workbook to read. */
    sheet: z.string(),
    /** For the service that a system prompt becomes. */
    service_name: nameSchema,
    /** By line number, over the proposal for a system prompt. */
    lines: z.record(
      z.string().regex(/^\d+$/),
      z.strictObject({ section: promptSectionSchema, locked: z.boolean() }).partial(),
    ),
  })
  .partial();
export type FileOptions = z.infer<typeof fileOptionsSchema>;

/** They hold for every file. Those under a file's name in `files` lie over them. */
export const importOptionsSchema = fileOptionsSchema.extend({
  files: z.record(z.string(), fileOptionsSchema).optional(),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;
