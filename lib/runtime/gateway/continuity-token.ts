import { createHmac, timingSafeEqual } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { z } from "zod";
import { sha256 } from "@/lib/domain/content-hash";
import type { Message } from "@/lib/domain/conversation";
import { pastTurnSchema } from "@/lib/domain/past-turn";
import { prefixKeys } from "@/lib/runtime/continuity/prefix-keys";
import type { Outcome } from "@/lib/runtime/continuity/recall";
import type { Recalled } from "@/lib/runtime/live-turn";

export const CONTINUITY_HEADER = "x-studio-continuity";

/** Proxies allow about 4 kB for all of a response's headers. */
export const LONGEST_TOKEN = 2_500;

/** A token is good for one service, one conversation id and one user. */
export interface TokenScope {
  secret: string;
  service: string;
  conversation_id: string | undefined;
  user: string | undefined;
}

/** `before` serves a second request in the same turn: one with a tool's result, or one for another reply. */
const payloadSchema = pastTurnSchema.omit({ at: true }).partial({ id: true, history: true, joined: true });

function keyed({ secret, service, conversation_id, user }: TokenScope, text: string): string {
  return createHmac("sha256", secret)
    .update(JSON.stringify([service, conversation_id, text, ...(user ? [user] : [])]))
    .digest("base64url");
}

/** Keyed, so that a token in a proxy's log does not confirm a guess at the message. */
function markOf(scope: TokenScope, message: Message | undefined): string {
  return keyed(scope, `message ${message?.role} ${message?.text}`).slice(0, 16);
}

function historyOf(scope: TokenScope, messages: readonly Message[]): string | undefined {
  return prefixKeys(keyed(scope, "history"), messages).at(-1);
}

export function writeToken(
  scope: TokenScope,
  messages: readonly Message[],
  outcome: Omit<Outcome, "isFromWords">,
): string | undefined {
  const payload = { mark: markOf(scope, messages.at(-1)), history: historyOf(scope, messages), ...outcome };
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
): Recalled | undefined {
  const payload = token ? unpack(scope, token) : undefined;
  if (!payload) return undefined;
  const { id, mark, history, joined = 1, before, after } = payload;
  const last = messages.length - 1;
  const sameTurn = { from: Math.max(0, messages.length - joined), continuity: before };
  // An app may add tool results of its own to a first request, and a user may say the same thing twice.
  if (history === historyOf(scope, messages)) return isMidTurn ? { ...sameTurn, repeats: id } : sameTurn;
  const position = messages.slice(0, last).findLastIndex((message) => markOf(scope, message) === mark);
  if (position >= 0) return { from: position + 1, continuity: after };
  if (markOf(scope, messages[last]) === mark) return sameTurn;
  // The caller has trimmed or reworded the history, but its id vouches for the conversation.
  return scope.conversation_id === undefined ? undefined : { from: last, continuity: after };
}
