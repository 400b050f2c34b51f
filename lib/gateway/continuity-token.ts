import { createHmac, timingSafeEqual } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { sha256 } from "@/lib/domain/content-hash";
import { type Continuity, continuitySchema } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import type { Known } from "@/lib/engine/continuity/rebuild";

export const CONTINUITY_HEADER = "x-studio-continuity";

/** Proxies allow about 4 kB for all of a response's headers. */
const LONGEST_TOKEN = 2_500;

/** A token is good for one service and one conversation id. */
export interface TokenScope {
  secret: string;
  service: string;
  conversation_id: string | undefined;
}

/** `before` serves a second request in the same turn: one with a tool's result, or one for another reply. */
const payloadSchema = z.object({
  mark: z.string(),
  before: continuitySchema.optional(),
  after: continuitySchema,
});

function keyed({ secret, service, conversation_id }: TokenScope, text: string): string {
  return createHmac("sha256", secret)
    .update(JSON.stringify([service, conversation_id, text]))
    .digest("base64url");
}

/** Keyed, so that a token in a proxy's log does not confirm a guess at the message. */
function markOf(scope: TokenScope, message: Message | undefined): string {
  return keyed(scope, `message ${message?.role} ${message?.text}`).slice(0, 16);
}

export function writeToken(
  scope: TokenScope,
  messages: readonly Message[],
  { before, after }: { before: Continuity | undefined; after: Continuity },
): string | undefined {
  const payload = { mark: markOf(scope, messages.at(-1)), before, after };
  const packed = deflateRawSync(JSON.stringify(payload)).toString("base64url");
  const token = `${packed}.${keyed(scope, packed)}`;
  return token.length > LONGEST_TOKEN ? undefined : token;
}

function unpack(scope: TokenScope, token: string): z.infer<typeof payloadSchema> | undefined {
  const [packed = "", signature = ""] = token.split(".");
  const digest = (text: string): Buffer => Buffer.from(sha256(text));
  if (!timingSafeEqual(digest(signature), digest(keyed(scope, packed)))) return undefined;
  return payloadSchema.safeParse(JSON.parse(inflateRawSync(Buffer.from(packed, "base64url")).toString()))
    .data;
}

/** What an echoed token knows of these messages. Nothing, if it is forged or from another conversation. */
export function readToken(
  scope: TokenScope,
  token: string | undefined,
  messages: readonly Message[],
  isMidTurn: boolean,
): (Known & { isSameTurn?: boolean }) | undefined {
  const payload = token ? unpack(scope, token) : undefined;
  if (!payload) return undefined;
  const { mark, before, after } = payload;
  const last = messages.length - 1;
  const sameTurn =
    markOf(scope, messages[last]) === mark ? { from: last, continuity: before, isSameTurn: true } : undefined;
  if (sameTurn && isMidTurn) return sameTurn;
  const position = messages.slice(0, last).findLastIndex((message) => markOf(scope, message) === mark);
  if (position >= 0) return { from: position + 1, continuity: after };
  if (sameTurn) return sameTurn;
  // The caller has trimmed or reworded the history, but its id vouches for the conversation.
  return scope.conversation_id === undefined ? undefined : { from: last, continuity: after };
}
