import type { Continuity } from "./continuity";
import type { ModelFailure } from "./model-failure";
import type { PromptSection } from "./prompt";
import type { Mode, Stop } from "./spectrum";

export const INPUT_KINDS = ["user", "agent", "combined", "thought"] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

export interface BehaviorRef {
  id: string;
  version: number;
  name: string;
  stop: Stop;
  safeguard: boolean;
}

/** Where a score came from. */
export interface Evidence {
  input: InputKind;
  /** The part of the input that scored best, shortened if it is long. */
  piece: string;
  score: number;
  /** The trigger nearest to the piece, and its cosine. */
  trigger: string;
  similarity: number;
}

export interface Scored {
  behavior: BehaviorRef;
  /** The best score over all inputs. Not a probability. */
  score: number;
  /** The score that admits it to the pool. */
  floor: number;
  /** The score at which the local selector picks it. */
  threshold: number;
  /** One entry for each input of the turn, best first. Empty if the behavior has no triggers. */
  evidence: Evidence[];
}

export interface Candidate extends Scored {
  admitted_by: "rank" | "safeguard_floor" | "carried_over" | "held";
  /** It applied on a recent turn, whatever admitted it. */
  carried: boolean;
}

export interface Miss extends Scored {
  dropped: "below_floor" | "pool_full";
}

export interface Exclusion {
  behavior: BehaviorRef;
  excluded: "inactive" | "other_service" | "no_triggers";
}

export interface CandidatesStage {
  embedding_model: string;
  inputs: { kind: InputKind; text: string; pieces: number }[];
  /** Best first. */
  pool: Candidate[];
  /** The best of those that stayed out, best first. */
  misses: Miss[];
  /** Behaviors that were never scored. */
  exclusions: Exclusion[];
  /** How many behaviors were scored. */
  scored: number;
  /** Some thresholds were set for another embedding model, so automatic ones stood in. */
  stale_thresholds: boolean;
  ms: number;
}

/** Why a selector said yes or no. The screen words it. */
export type Reason =
  | { code: "model"; text: string }
  | { code: "over_threshold"; score: number; threshold: number; input: InputKind; piece: string }
  | { code: "under_threshold"; score: number; threshold: number }
  | { code: "counter_example"; text: string; similarity: number; trigger_similarity: number; piece: string }
  /** A safeguard's triggers account for too little of the piece, next to harmless messages such as `text`. */
  | {
      code: "sounds_harmless";
      text: string;
      source: "counter_example" | "ordinary_message";
      share: number;
      needed: number;
      piece: string;
    }
  | { code: "better_match"; rival: string; piece: string }
  /** It passed its threshold, but not on the user's own words. */
  | { code: "agent_words_only"; score: number; threshold: number }
  /** A safeguard a little under its threshold, on a turn where the chat model failed. */
  | { code: "degraded_lean"; score: number; threshold: number }
  | { code: "follow_up"; since_turn: number }
  | { code: "topic_moved"; score: number; threshold: number }
  | { code: "held"; since_turn: number }
  | { code: "ended_by_caller" };

export interface Verdict {
  behavior: BehaviorRef;
  reason: Reason;
  /** `shut_out` and `over_limit` got a yes from the selector, then lost in the ordering. */
  outcome: "applied" | "rejected" | "shut_out" | "over_limit";
  /** The name of the override that shut it out. */
  shut_out_by?: string;
}

export interface SelectionStage {
  selector: "local" | "model";
  /** The chat model that was asked, even if it then failed. */
  model: string | null;
  /** Set when the model failed and the local selector decided. */
  degraded: ModelFailure | null;
  /** One for each candidate: those that applied first, in order. */
  verdicts: Verdict[];
  /** Winner first. */
  selected: BehaviorRef[];
  mode: Mode | null;
  ms: number;
}

export interface ToolOffer {
  name: string;
  fate: "kept" | "added" | "removed" | "withheld";
  /** The name of the behavior that added or removed it. */
  by?: string;
}

export interface ApplicationStage {
  sections: PromptSection[];
  prompt: string;
  /** The prompt as it would be with no behavior. */
  base_prompt: string;
  /** An estimate: tokenizers differ. */
  tokens: number;
  tools: ToolOffer[];
  ms: number;
}

export interface ReplyStage {
  model: string;
  /** What arrived, even if the model then failed. */
  text: string;
  reasoning: string;
  failure: ModelFailure | null;
  ms: number;
}

export interface HeldOverride {
  behavior: BehaviorRef;
  turns: number;
}

export interface TurnEnd {
  continuity: Continuity;
  /** Critical overrides that will apply on the next turn unless they are ended. */
  held: HeldOverride[];
}

/** Everything one turn saw, scored, decided and sent. */
export interface Trace {
  turn: number;
  service: { id: string; version: number; name: string };
  candidates: CandidatesStage;
  selection: SelectionStage;
  application: ApplicationStage;
  /** Absent when no model was asked to reply. */
  reply?: ReplyStage;
  end: TurnEnd;
}

export type TurnEvent =
  | ({ type: "started" } & Pick<Trace, "turn" | "service">)
  | { type: "candidates"; candidates: CandidatesStage }
  | { type: "selection"; selection: SelectionStage }
  | { type: "application"; application: ApplicationStage }
  | { type: "reply_delta"; model: string; channel: "text" | "reasoning"; text: string }
  | { type: "reply"; reply: ReplyStage }
  | { type: "finished"; end: TurnEnd };

/** A trace is its turn's events, folded in order. */
export function foldEvent(trace: Partial<Trace>, event: TurnEvent): Partial<Trace> {
  if (event.type === "reply_delta") {
    const reply = trace.reply ?? { model: event.model, text: "", reasoning: "", failure: null, ms: 0 };
    return { ...trace, reply: { ...reply, [event.channel]: reply[event.channel] + event.text } };
  }
  const { type: _type, ...part } = event;
  return { ...trace, ...part };
}
