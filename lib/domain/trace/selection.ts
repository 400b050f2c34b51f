import type { ModelFailure } from "@/lib/domain/model-failure";
import type { Mode } from "@/lib/domain/spectrum";
import type { BehaviorRef } from "./behavior-ref";
import type { Hit, InputKind } from "./candidates";

/** How a behavior fared in the contest for one piece. The reason's `score` is then a blend of these two numbers. */
export interface Rivalry {
  own_score: number;
  /** The part of the piece that its triggers account for better than its rivals' do. */
  share: number;
  /** The name of the strongest of them. */
  rival: string;
}

/** Why a selector said yes or no. The screen words it. */
export type Reason =
  | { code: "model"; text: string }
  | {
      code: "over_threshold";
      score: number;
      threshold: number;
      input: InputKind;
      piece: string;
      rivalry?: Rivalry;
    }
  /** Its own score reached the threshold, but rivals account for too much of the piece. */
  | { code: "contested"; score: number; threshold: number; piece: string; rivalry: Rivalry }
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
  /** The user says the opposite of the nearest trigger. Never given for a safeguard. */
  | { code: "negated"; cue: string; piece: string }
  | { code: "hit"; hit: Hit }
  | { code: "conditions_hold" }
  | { code: "better_match"; rival: string; piece: string }
  /** It passed its threshold, but not on the user's own words. */
  | { code: "agent_words_only"; score: number; threshold: number }
  /** A safeguard a little under its threshold, on a turn where the chat model failed. */
  | { code: "degraded_lean"; score: number; threshold: number }
  | { code: "follow_up"; since_turn: number }
  /** The service stays on topic, and no other behavior took over. */
  | { code: "same_topic"; since_turn: number }
  /** It would have needed more to take over from the behavior `topic`. */
  | { code: "topic_kept"; score: number; needed: number; topic: string }
  | { code: "topic_moved"; score: number; threshold: number }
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
  /** The local selector found one clear merge and no safeguard near. A service can skip the model then. */
  sure: boolean;
  /** One for each candidate: those that applied first, in order. */
  verdicts: Verdict[];
  /** Winner first. */
  selected: BehaviorRef[];
  mode: Mode | null;
  /** The exit that the chat model took. The prompt of this turn is for the new state. */
  state_change: { from: string; to: string; reason: string } | null;
  ms: number;
}
