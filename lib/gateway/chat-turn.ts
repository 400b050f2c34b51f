import type { Context } from "@opentelemetry/api";
import { contentHash } from "@/lib/domain/content-hash";
import type { LiveService } from "@/lib/runtime/host";
import { type DecidedTurn, decideTurn } from "@/lib/runtime/live-turn";
import type { Traffic } from "@/lib/runtime/traffic";
import type { ChatRequest } from "./chat-request";
import { prefixKeys } from "./continuity-cache";
import { readToken, writeToken } from "./continuity-token";
import { type Conversation, joinUnanswered, readConversation } from "./conversation";

export interface Caller {
  /** Tells one API key from another. */
  id: string;
  /** The continuity header, if it was echoed. */
  token: string | undefined;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  parent?: Context;
}

export interface ChatTurn extends DecidedTurn {
  conversation: Conversation;
  token: string | undefined;
  /** Keeps the decision for the request that brings a tool's result. */
  keepOpen(): void;
}

/** Finds the conversation's continuity, in the header, the cache or the history, and decides the turn. */
export async function decideChatTurn(
  { host, turns, cache }: Traffic,
  live: LiveService,
  request: ChatRequest,
  caller: Caller,
): Promise<ChatTurn> {
  const conversation = readConversation(request.messages);
  const { messages, sequel } = conversation;
  const { user_model = {}, signals, conversation_id } = request.studio ?? {};
  const scope = { secret: await host.secret(), service: live.service.id, conversation_id };
  const keys = prefixKeys([live.service.id, caller.id, conversation_id, user_model], messages);
  const key = keys.at(-1) ?? "";
  const openKey = contentHash([key, live.release.hash, signals]);
  const isMidTurn = sequel.some(({ role }) => role === "tool" || role === "function");

  function decide(): Promise<DecidedTurn> {
    const echoed = readToken(scope, caller.token, messages, isMidTurn);
    const cached = cache.latest(keys);
    const known = echoed && echoed.from >= cached.from ? echoed : cached;
    // An app may add tool results of its own to a first request, so only proof of an earlier run counts.
    const isRepeat = isMidTurn && (echoed?.isSameTurn || cache.after.has(key));
    const { signal, parent } = caller;
    const input = { user_model, signals, conversation_id, known, signal, parent, isRepeat };
    const joined = joinUnanswered(messages, known.from);
    return turns.run(() => decideTurn(host, live, { ...input, source: "gateway", messages: joined }));
  }

  const open = isMidTurn ? cache.open.get(openKey) : undefined;
  const { finish, ...turn } = open ? { ...open, finish: () => undefined } : await decide();
  const after = turn.trace.end.continuity;
  cache.after.set(key, after);
  return {
    ...turn,
    finish,
    conversation,
    token: writeToken(scope, messages, { before: turn.before, after }),
    keepOpen: () => void cache.open.set(openKey, turn),
  };
}
