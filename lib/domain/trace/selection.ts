import type { ModelFailure } from "@/lib/domain/model-failure";
import type { Mode } from "@/lib/domain/spectrum";
import type { BehaviorRef } from "./behavior-ref";
import type { Hit, InputKind } from "./candidates";

/** A phrase that lowered a confidence. `rival` names the behavior whose trigger it is. */
export type Objection = { text: string } & (
  | { source: "counter_example" | "harmless" }
  | { source: "rival"; rival: string }
);

/** The local selector's one number for a candidate. */
export interface Confidence {
  value: number;
  /** What it had to reach on this turn: its threshold, or more where it had another behavior to beat. */
  needed: number;
  /** The phrases that most raised it and most lowered it, strongest first. */
  for: string[];
  against: Objection[];
}

/** Why words that resemble a behavior's triggers may not mean it. `cue` is the words that say so. */
export interface Hedge {
  kind: "denial" | "past" | "story" | "general" | "quoted";
  cue: string;
}

/** Why a selector said yes, no or unsure. The screen words it. */
export type Reason =
  | { code: "model"; text: string }
  | { code: "over_threshold"; input: InputKind; piece: string }
  | { code: "under_threshold" }
  /** The message is this counter-example, or the keyword was found in one like it. */
  | { code: "counter_example"; text: string }
  /** The user declines what the nearest trigger asks for. Never given for a safeguard. */
  | { code: "negated"; cue: string; piece: string }
  | { code: "hit"; hit: Hit }
  | { code: "conditions_hold" }
  | { code: "better_match"; rival: string; piece: string }
  /** It was nearly tied with `rival`, which a pair rule puts first. */
  | { code: "pair_rule"; rival: string }
  | { code: "near_tie"; rival: string }
  /** It has no triggers, and applies when one of those that it is set to join does. */
  | { code: "alongside"; partner: string | null }
  /** It scored well, but not on the user's own words. */
  | { code: "agent_words_only" }
  /** A safeguard that is not confident, and cannot be ruled out. */
  | { code: "possible"; piece: string }
  | ({ code: "hedged"; piece: string } & Hedge)
  /** The embedder is down, or does not cover `language`. */
  | { code: "unread"; language: string | null }
  /** A safeguard that was unsure on the turn before. */
  | { code: "confirmed"; by: "yes" | "more_of_the_same" }
  | { code: "follow_up"; since_turn: number }
  /** The service stays on topic, and no other behavior took over. */
  | { code: "same_topic"; since_turn: number }
  /** It would have needed more to take over from the behavior `topic`. */
  | { code: "topic_kept"; topic: string }
  | { code: "topic_moved" }
  | { code: "held"; since_turn: number }
  /** Held, but the message resembles the exit phrase `text`, so the agent asks whether it can end. */
  | { code: "confirming_exit"; since_turn: number; text: string }
  | { code: "exit_confirmed" }
  /** The chat model judged that the exit condition is met. */
  | { code: "exit_met"; text: string }
  | { code: "turn_limit"; turns: number }
  | { code: "ended_by_caller" };

export interface Verdict {
  behavior: BehaviorRef;
  reason: Reason;
  /** `shut_out` and `over_limit` got a yes from the selector, then lost in the ordering. */
  outcome: "applied" | "unsure" | "rejected" | "shut_out" | "over_limit";
  /** Absent where something else decided: a chat model, a keyword, or the turns before. */
  confidence?: Confidence;
  /** The name of the override that shut it out. */
  shut_out_by?: string;
}

/** A selector's word on an `escalate_when`. */
export interface ConditionVerdict {
  /** Null for the service's own. */
  behavior: BehaviorRef | null;
  condition: string;
  met: boolean;
  /** It is met, and was not on the turn before. */
  calls: boolean;
  /** Null where nothing could judge it: it has no examples, and no chat model answered. */
  reason: Reason | null;
  confidence?: Confidence;
}

export interface SelectionStage {
  selector: "local" | "model";
  /** The chat model that was asked, even if it then failed. */
  model: string | null;
  /** Set when the chat model failed and the local selector decided, or when the embedder was down. */
  degraded: ModelFailure | null;
  /** The local selector found one clear merge and no safeguard possible. A service can skip the model then. */
  sure: boolean;
  /** One for each candidate: those that applied first, in order. */
  verdicts: Verdict[];
  /** Winner first. */
  selected: BehaviorRef[];
  mode: Mode | null;
  /** The exit that the chat model took. The prompt of this turn is for the new state. */
  state_change: { from: string; to: string; reason: string } | null;
  /** The escalation conditions that were in play, if any were. */
  conditions?: ConditionVerdict[];
  ms: number;
}
