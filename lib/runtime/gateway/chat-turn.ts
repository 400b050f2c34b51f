import type { Context } from "@opentelemetry/api";
import { contentHash } from "@/lib/domain/content-hash";
import type { LiveService } from "@/lib/domain/live-service";
import type { Plan } from "@/lib/engine";
import { turnClaim } from "@/lib/runtime/admission";
import { recall } from "@/lib/runtime/continuity/recall";
import { retriesOf } from "@/lib/runtime/continuity/retries";
import { type DecidedTurn, decideTurn } from "@/lib/runtime/live-turn";
import type { Traffic } from "@/lib/runtime/traffic";
import { inOwnWords } from "@/lib/runtime/turn-contract";
import { type ChatRequest, endUserOf, isResult, shownUserOf } from "./chat-request";
import { readToken, writeToken } from "./continuity-token";
import { type Conversation, joinUnanswered, readConversation } from "./conversation";

export interface Caller {
  /** Tells one API key from another. */
  id: string;
  /** The continuity header, if it was echoed. */
  token: string | undefined;
  /** Its SDK says that this is no retry. */
  isFirstAttempt?: boolean;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  parent?: Context;
}

export interface ChatPlan {
  trace: Plan;
  conversation: Conversation;
}

export interface ChatTurn extends DecidedTurn {
  conversation: Conversation;
  token: string | undefined;
  escalateFailure(mayBeRetried?: boolean): Promise<void>;
  /** Keeps the decision for the request that brings a tool's result. */
  keepOpen(): void;
}

/** Finds the conversation's continuity, in the header, on this host or in the history, and decides the turn. */
export async function decideChatTurn(
  traffic: Traffic,
  live: LiveService,
  request: ChatRequest,
  caller: Caller,
  onGuess?: (guess: ChatPlan) => void,
): Promise<ChatTurn> {
  const { host, turns, open } = traffic;
  const conversation = readConversation(request.messages);
  const { messages, sequel } = conversation;
  const { user_model = {}, signals, conversation_id, user_text } = request.studio ?? {};
  const named = { service: live.service.id, conversation_id, user: endUserOf(request) };
  const scope = { secret: await host.secret(), ...named };
  const isMidTurn = sequel.some(isResult);

  const echoed = readToken(scope, caller.token, messages, isMidTurn);
  const kept = await recall(
    traffic,
    { ...named, caller: caller.id, user_model, user_text, signals, echoes: echoed !== undefined },
    messages,
    isMidTurn,
  );
  const isEchoLatest = echoed && (echoed.repeats || (!kept.known.repeats && echoed.from >= kept.known.from));
  const known = isEchoLatest ? echoed : kept.known;
  const joined = joinUnanswered(inOwnWords(messages, user_text), known.from);
  const openKey = (id: string): string => contentHash([id, live.release.hash, signals, user_model]);
  const retries = retriesOf(traffic, [scope, caller.id, request], caller.isFirstAttempt);

  function decide(): Promise<DecidedTurn> {
    const { signal, parent } = caller;
    const input = { messages: joined, user_model, signals, conversation_id, known, signal, parent };
    const claim = turnClaim(caller.id, input, known.from);
    const origin = {
      caller: JSON.stringify([caller.id, named.user]),
      user: shownUserOf(request),
      share: claim.share,
    };
    const early = onGuess && { onGuess: (trace: Plan) => onGuess({ trace, conversation }) };
    return turns.run(claim, () =>
      decideTurn(host, live, { ...input, ...origin, ...early, retried: retries.first, source: "gateway" }),
    );
  }

  const decided = known.repeats ? open.get(openKey(known.repeats)) : undefined;
  const { finish, ...turn } = decided ? { ...decided, finish: () => undefined } : await decide();
  const outcome = {
    id: turn.id,
    joined: messages.length - joined.length + 1,
    before: turn.before,
    after: turn.trace.end.continuity,
  };
  const isPlain = !isEchoLatest && outcome.joined === 1 && Object.keys(signals ?? {}).length === 0;
  const isFromWords = isPlain && !turn.trace.selection.degraded;
  if (!decided) await kept.keep({ ...outcome, isFromWords });
  return {
    ...turn,
    finish,
    async escalateFailure(mayBeRetried) {
      // A request that got an answer is not sent again, so the same words are then another user's.
      if (conversation_id === undefined && mayBeRetried) await retries.expect(outcome);
      await turn.escalateFailure();
    },
    conversation,
    token: writeToken(scope, messages, outcome),
    keepOpen: () => void open.set(openKey(turn.id), turn),
  };
}
