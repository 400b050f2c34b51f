import type { Condition } from "@/lib/domain/conditions";
import type { TriggerTarget } from "@/lib/domain/triggers";
import type { BehaviorRef } from "./behavior-ref";

const INPUT_KINDS = ["user", "quoted", "agent", "combined", "thought"] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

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

/** A keyword trigger that matched, or a targeted trigger that reached its threshold. */
export type Hit = { target: TriggerTarget; variable: string; piece: string; quoted?: true } & (
  | { kind: "keyword"; words: string[]; guaranteed: boolean }
  | { kind: "phrase"; trigger: string; score: number; threshold: number }
);

export interface ConditionResult {
  condition: Condition;
  /** `set_aside` would have stopped a safeguard, but rests on a tier or on an unknown or inferred signal. */
  result: "met" | "unmet" | "unknown" | "set_aside";
  /** What it was compared with, as text. */
  actual: string | null;
}

/** The state, the intent or the emotion tier of a turn. */
export type Reading =
  | { source: "unknown"; value: null }
  | { source: "caller" | "first_state" | "carried"; value: string }
  | { source: "inferred"; value: string; example: string; score: number };

export type Readings = Record<"state" | "intent" | "emotion", Reading>;

export interface Scored {
  behavior: BehaviorRef;
  /** The best score over all inputs. Not a probability. */
  score: number;
  /** The score that admits it to the pool. */
  floor: number;
  /** The confidence at which the local selector picks it. */
  threshold: number;
  /** One entry for each input of the turn, best first. Empty if the behavior has no triggers. */
  evidence: Evidence[];
  hits: Hit[];
  conditions: ConditionResult[];
}

export interface Candidate extends Scored {
  /** `unscored`: a chat model is to judge it, or the scores say nothing of this message. */
  admitted_by:
    | "rank"
    | "safeguard_floor"
    | "unscored"
    | "keyword"
    | "targeted"
    | "conditions"
    | "carried_over"
    | "held";
  /** It applied on a recent turn, whatever admitted it. */
  carried: boolean;
}

export interface Miss extends Scored {
  /** `loop`: the agent's own words alone have kept behaviors going for too long. */
  dropped: "below_floor" | "pool_full" | "conditions" | "cooling_down" | "completed" | "loop";
  /** For one that is cooling down, the first turn on which it can start again. */
  ready_on_turn?: number;
}

export interface Exclusion {
  behavior: BehaviorRef;
  excluded: "inactive" | "other_service" | "no_triggers";
}

export interface CandidatesStage {
  embedding_model: string;
  inputs: { kind: InputKind; text: string; pieces: number }[];
  /** Words of the user's that were also read in another spelling, if there are any. */
  repairs?: { typed: string; read: string }[];
  readings: Readings;
  /** The language of the user's message, if the embedding model is known not to cover it. */
  uncovered_language: string | null;
  /** The user model's memories, nearest to the message first. Only those recalled reach a model. */
  memories: { text: string; score: number; recalled: boolean }[];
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
