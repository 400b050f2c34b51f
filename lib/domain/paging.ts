import { z } from "@hono/zod-openapi";
import { StudioError } from "./errors";

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().min(1).optional().describe("The `next_cursor` of the page before."),
});

export interface Page<Entry> {
  data: Entry[];
  next_cursor: string | null;
}

export function pageSchema<Entry>(entry: z.ZodType<Entry>): z.ZodType<Page<Entry>> {
  return z.object({
    data: z.array(entry),
    next_cursor: z.string().nullable().describe("Null on the last page."),
  });
}

export type PageQuery = z.infer<typeof pageQuery>;

function noSuchCursor(): StudioError {
  return new StudioError("not_found", "This list has no such cursor. Start again from the first page.");
}

/** The key of the last entry seen, so entries added meanwhile neither repeat nor hide others. */
export function keyIn<Key>(cursor: string | undefined, schema: z.ZodType<Key>): Key | undefined {
  if (cursor === undefined) return undefined;
  const key = schema.safeParse(Buffer.from(cursor, "base64url").toString());
  if (!key.success) throw noSuchCursor();
  return key.data;
}

/** The key of a table that numbers its rows. */
export const sequenceKey = z.coerce.number().int().min(1);

/** The key of a list by time, written as `${at} ${sequence}`. */
export const positionKey = z
  .string()
  .transform((key) => key.split(" "))
  .pipe(z.tuple([z.iso.datetime(), z.coerce.number<string>().int()]))
  .transform(([at, sequence]) => ({ at, sequence }));

type KeyOf<Entry> = (entry: Entry) => string | number;

/** `rows` come after the cursor, and are more than `limit` if there is another page. */
export function pageFrom<Row>(rows: readonly Row[], limit: number, keyOf: KeyOf<Row>): Page<Row> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const next_cursor = last === undefined ? null : Buffer.from(String(keyOf(last))).toString("base64url");
  return { data: rows.slice(0, limit), next_cursor };
}

/** For a list that is in memory whole. */
export function pageOf<Entry>(
  entries: readonly Entry[],
  { limit, cursor }: PageQuery,
  keyOf: KeyOf<Entry>,
): Page<Entry> {
  const after = keyIn(cursor, z.string());
  const start = after === undefined ? 0 : entries.findIndex((entry) => String(keyOf(entry)) === after) + 1;
  if (after !== undefined && start === 0) throw noSuchCursor();
  return pageFrom(entries.slice(start), limit, keyOf);
}
