import { contentHash } from "@/lib/domain/content-hash";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message, Signals } from "@/lib/domain/conversation";
import type { PastTurn, PastTurnStore } from "@/lib/domain/past-turn";
import type { UserModel } from "@/lib/domain/persona";
import type { Recalled } from "../live-turn";
import type { Traffic } from "../traffic";
import { inOwnWords } from "../turn-contract";
import { prefixKeys } from "./prefix-keys";

/** After this, the same user's same words are a new conversation, whose crisis has not been escalated. */
const SAME_SITTING_MS = 10 * 60_000;

/** All that tells one conversation from another, beside its words, and what this request says of it. */
export interface Speaker {
  service: string;
  /** The API key's id. */
  caller: string;
  conversation_id?: string;
  /** OpenAI's field. One user can have many conversations. */
  user?: string;
  user_model?: UserModel;
  /** What the last message wraps. */
  user_text?: string;
  signals?: Signals;
  /** It has sent the continuity header, which holds what other hosts know. */
  echoes?: boolean;
}

export interface Outcome extends Pick<PastTurn, "id" | "joined" | "before"> {
  after: Continuity;
  /** No signal, header, outage or joining of messages had a part in it. */
  isFromWords: boolean;
}

export interface Recollection {
  known: Recalled;
  /** It never rejects, since a turn that is not kept can be replayed. */
  keep(outcome: Outcome): Promise<void>;
}

/** The position of the first message that the agent has not answered. */
export function firstUnanswered(messages: readonly Message[]): number {
  return messages.findLastIndex(({ role }) => role === "assistant") + 1;
}

/** Someone else may have sent the unanswered messages already, so they never count as run. */
function recallByWords({ words }: Traffic, speaker: Speaker, messages: readonly Message[]): Recollection {
  const keys = prefixKeys(contentHash([speaker.service, speaker.caller, speaker.user_model ?? {}]), messages);
  return {
    known: words.latest(keys.slice(0, firstUnanswered(messages))),
    async keep({ after, isFromWords }) {
      if (isFromWords) words.add(keys.at(-1) ?? "", after);
    },
  };
}

function holds(continuity: Continuity | undefined): boolean {
  return continuity?.activations.some(({ held }) => held) ?? false;
}

function bestOf(places: readonly Recalled[]): Recalled {
  return (
    places.find(({ repeats }) => repeats) ?? places.toSorted((a, b) => b.from - a.from)[0] ?? { from: 0 }
  );
}

async function recallByName(
  { host, onError }: Traffic,
  { service, caller, conversation_id, user, signals, echoes }: Speaker,
  messages: readonly Message[],
  isMidTurn: boolean,
): Promise<Recollection> {
  const secret = await host.secret();
  const scope = contentHash([secret, service, caller, conversation_id, user]);
  // Not the scope itself, which is stored beside them, or they would confirm a guess at the words.
  const salt = contentHash([secret, scope]);
  const histories = prefixKeys(salt, messages);
  const marks = messages.map((_, at) => prefixKeys(salt, messages.slice(Math.max(0, at - 1), at + 1)).at(-1));
  const [last, unanswered] = [messages.length - 1, firstUnanswered(messages)];
  const lastAnswered = messages.slice(0, unanswered).findLastIndex(({ role }) => role === "user");

  function place(turn: PastTurn, isTrimmed: boolean): Recalled[] {
    const exact = histories.indexOf(turn.history);
    // Two messages can recur in another conversation of the same user, a chance that only an override is worth.
    const goesByMark = conversation_id !== undefined || (isTrimmed && [turn.before, turn.after].some(holds));
    const position = exact < 0 && goesByMark ? marks.indexOf(turn.mark) : exact;
    const isOurs = conversation_id !== undefined || Date.now() - Date.parse(turn.at) < SAME_SITTING_MS;
    if (position < 0 || (position >= unanswered && !isOurs)) return [];
    if (position < last) return [{ from: position + 1, continuity: turn.after }];
    const from = Math.max(0, messages.length - turn.joined);
    return isMidTurn ? [{ from, continuity: turn.before, repeats: turn.id }] : [];
  }

  async function placesIn(store: PastTurnStore | undefined, key: string): Promise<Recalled[]> {
    const turns = (await store?.read(key).catch(onError)) ?? [];
    const isTrimmed = !turns.some(({ history }) => histories.includes(history, Math.max(0, lastAnswered)));
    return turns.flatMap((turn) => place(turn, isTrimmed));
  }

  const known = bestOf(await placesIn(host.pastTurns, scope));
  const lacksTurn = messages.slice(known.from, unanswered).some(({ role }) => role === "user");
  // Whoever can read the names in Redis must not be able to end an override with them.
  const farScope = contentHash([secret, "override turns", scope]);
  const far = lacksTurn && !echoes ? await placesIn(host.overrideTurns, farScope) : [];
  return {
    // Only the newest: an older one may reach further, but then it is from before this override began.
    known: bestOf([known, ...far.slice(0, 1)]),
    async keep({ id, joined, before, after }) {
      const found = { at: new Date().toISOString(), history: histories[last] ?? "", mark: marks[last] ?? "" };
      const turn = { id, ...found, joined, before, after };
      await host.pastTurns.add(scope, conversation_id ?? null, turn).catch(onError);
      const begins = after.activations.some(({ held, first_turn }) => held && first_turn === after.turn);
      if (begins || signals?.end_overrides?.length)
        await host.overrideTurns?.add(farScope, conversation_id ?? null, turn).catch(onError);
    },
  };
}

/** What this host knows of a conversation whose last message is the user's. */
export async function recall(
  traffic: Traffic,
  speaker: Speaker,
  messages: readonly Message[],
  isMidTurn = false,
): Promise<Recollection> {
  const { conversation_id, user, user_text } = speaker;
  const lookUp = async (history: readonly Message[]): Promise<Recollection> =>
    conversation_id === undefined && user === undefined
      ? recallByWords(traffic, speaker, history)
      : recallByName(traffic, speaker, history, isMidTurn);
  const asSent = await lookUp(messages);
  if (user_text === undefined) return asSent;
  // Some apps keep the wrapping in the history that they send next, and some keep only the user's words.
  const unwrapped = await lookUp(inOwnWords(messages, user_text));
  return {
    known: asSent.known,
    async keep(outcome) {
      await asSent.keep(outcome);
      await unwrapped.keep(outcome);
    },
  };
}
