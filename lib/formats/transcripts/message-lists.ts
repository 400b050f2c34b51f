import { z } from "zod";
import { messageTextSchema } from "@/lib/domain/conversation";
import { idSchema, text } from "@/lib/domain/fields";
import type { LabelledConversation, LabelledTurn } from "@/lib/domain/labelled-conversation";
import { LIMITS } from "@/lib/domain/limits";
import { userModelSchema } from "@/lib/domain/persona";
import { invalidFile } from "../file-problem";
import type { Notes, Report } from "../report";
import {
  child,
  children,
  type Document,
  fieldOf,
  fileOf,
  hasAny,
  invalidDocument,
  listOf,
} from "../syntax/document";
import { validate } from "../syntax/validate";
import { ASIDE_NOTE, roleOf, UNKNOWN_SPEAKER } from "./speakers";

const partSchema = z.object({ text: messageTextSchema.optional() });

const messageSchema = z.object({
  role: z.string().refine(roleOf, UNKNOWN_SPEAKER),
  text: messageTextSchema.optional(),
  content: z.union([messageTextSchema, z.array(partSchema)]).optional(),
  behavior: text(LIMITS.name).optional(),
});

const headSchema = z.object({ id: idSchema.optional(), user_model: userModelSchema.optional() });
const listSchema = z
  .array(z.unknown())
  .max(
    LIMITS.messagesPerConversation,
    `has more than ${LIMITS.messagesPerConversation.toLocaleString("en")} messages in one conversation`,
  );

function isMessage(value: unknown): boolean {
  return hasAny(value, "role") && hasAny(value, "content", "text", "tool_calls");
}

function isConversation(value: unknown): boolean {
  return hasAny(value, "turns", "messages") || isMessage(fieldOf(value, 0));
}

export function isTranscript(value: unknown): boolean {
  const first = fieldOf(value, "conversations", 0) ?? fieldOf(value, 0);
  return [value, first].some((candidate) => isMessage(candidate) || isConversation(candidate));
}

function readMessage(document: Document, notes: Notes): LabelledTurn[] {
  const { role: speaker, text: plain, content, behavior } = validate(messageSchema, document);
  const role = roleOf(speaker);
  if (role === "aside" || role === undefined) {
    notes.dropped("", ASIDE_NOTE);
    return [];
  }
  const parts = typeof content === "string" ? [content] : content?.map((part) => part.text);
  const texts = parts?.filter((part) => part !== undefined);
  if (texts?.length !== parts?.length)
    notes.dropped("content", "has pictures, sound or files. Only its text is read.");
  if (fieldOf(document.value, "tool_calls")) notes.dropped("tool_calls", "are left out.");
  const said = plain ?? (texts?.length ? texts.join("\n") : undefined);
  if (said !== undefined) return [{ role, text: said, ...(behavior !== undefined && { behavior }) }];
  if (hasAny(document.value, "tool_calls", "function_call") || parts) return [];
  const path = [hasAny(document.value, "content") ? "content" : "text"];
  throw invalidDocument(document, [{ path, message: "is missing" }]);
}

/** One conversation: a list of messages, or an object that has one under `turns` or `messages`. */
function readConversation(document: Document, defaultId: string, report: Report): LabelledConversation {
  const isBare = Array.isArray(document.value);
  const list = isBare ? document : child(document, hasAny(document.value, "messages") ? "messages" : "turns");
  const { id = defaultId, user_model } = isBare ? {} : validate(headSchema, document);
  validate(listSchema, list);
  const notes = report.on(fileOf(document));
  const turns = children(list).flatMap((message) => readMessage(message, notes));
  if (!turns.some(({ role }) => role === "user")) {
    throw invalidDocument(list, [{ path: [], message: "has no user turn" }]);
  }
  return { id, ...(user_model && { user_model }), turns };
}

export function addConversation(document: Document, report: Report, defaultId?: string): void {
  const id = defaultId || String(report.conversations.length + 1);
  const conversation = report.attempt("conversations", null, () => readConversation(document, id, report));
  if (conversation) report.conversations.push(conversation);
}

/** Reads OpenAI-style message lists and our own `turns`: one conversation, or a list of them. */
export function readMessageLists(root: Document, report: Report): void {
  const all = hasAny(root.value, "conversations") ? child(root, "conversations") : root;
  const isSingle = !Array.isArray(all.value) || isMessage(all.value[0]);
  const single = isMessage(all.value) ? listOf(fileOf(root), [all]) : all;
  const conversations = isSingle ? [single] : children(all);
  if (conversations.length === 0) throw invalidFile(fileOf(root), [{ message: "holds no messages" }]);
  for (const conversation of conversations) addConversation(conversation, report);
}
