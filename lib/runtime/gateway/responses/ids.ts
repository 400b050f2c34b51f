import { z } from "zod";
import { parseJson } from "@/lib/domain/parse-json";

/**
 * The gateway stores no reply. What a later request needs of one rides in an id, which every client sends back, so it
 * outlasts a restart and reaches any replica. It needs no signature: a caller may write any history it likes.
 */
const MARK = "__studio_";

const idFieldsSchema = z.object({
  /** A message's id and text. */
  reply: z.tuple([z.string(), z.string()]).optional(),
  call: z.object({ call_id: z.string(), name: z.string(), arguments: z.string() }).optional(),
  /** Gemini's signature on a tool call. */
  extra_content: z.unknown().optional(),
});
type IdFields = z.infer<typeof idFieldsSchema>;

export function newId(prefix: string): string {
  return `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
}

export function packId(id: string, fields: IdFields): string {
  return id + MARK + Buffer.from(JSON.stringify(fields)).toString("base64url");
}

export function unpackId(packed: string): IdFields & { id: string } {
  const at = packed.indexOf(MARK);
  if (at < 0) return { id: packed };
  const text = Buffer.from(packed.slice(at + MARK.length), "base64url").toString();
  return { ...idFieldsSchema.safeParse(parseJson(text)).data, id: packed.slice(0, at) };
}

/** Our messages' ids begin so, which tells them from those of a provider that the app used before. */
export const MESSAGE_PREFIX = "msg_studio";
