import { z } from "zod";
import { messageSchema, messageTextSchema } from "@/lib/domain/conversation";
import { idSchema, text } from "@/lib/domain/fields";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { LIMITS } from "@/lib/domain/limits";
import { userModelSchema } from "@/lib/domain/persona";
import { invalidFile } from "./file-problem";
import { parseJson } from "./syntax/json";
import { parseTable, validateRows } from "./syntax/table";
import { decodeText } from "./syntax/text";
import { validate } from "./syntax/validate";

const labelSchema = text(LIMITS.name).optional();

const rowSchema = z.object({
  id: text(LIMITS.name).optional(),
  text: messageTextSchema.min(1, "cannot be empty"),
  behavior: labelSchema,
});

const lineSchema = z.object({
  id: idSchema.optional(),
  user_model: userModelSchema.optional(),
  turns: z
    .array(messageSchema.extend({ behavior: labelSchema }))
    .max(LIMITS.messagesPerConversation)
    .refine((turns) => turns.some(({ role }) => role === "user"), "has no user turn"),
});

function readRows(content: string, fileName: string): LabelledConversation[] {
  return validateRows(rowSchema, parseTable(content, fileName, ["text"])).map(({ id, ...turn }, index) => ({
    id: id || String(index + 1),
    turns: [{ role: "user", ...turn }],
  }));
}

function readLines(content: string, fileName: string): LabelledConversation[] {
  return content
    .split("\n")
    .flatMap((line, index) =>
      line.trim() ? [validate(lineSchema, parseJson(line, fileName, index + 1))] : [],
    )
    .map(({ id, ...conversation }, index) => ({ id: id ?? String(index + 1), ...conversation }));
}

/** Reads JSON Lines, or a CSV with a `text` column. Told apart by content, so that a pipe works too. */
export function readConversations(bytes: Uint8Array, fileName: string): LabelledConversation[] {
  const content = decodeText(bytes, fileName);
  const start = content.trimStart().split("\n", 1)[0] ?? "";
  if (/^\[\s*(\{|$)|^\{\s*$/.test(start)) {
    const message = "is JSON, not JSON Lines. Put each conversation on one line, with no list around them.";
    throw invalidFile(fileName, [{ message }]);
  }
  const isJsonLines = start.startsWith("{") || /\.(jsonl|ndjson)$/i.test(fileName);
  return isJsonLines ? readLines(content, fileName) : readRows(content, fileName);
}
