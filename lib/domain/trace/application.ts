import type { Conduct } from "@/lib/domain/conduct";
import type { Message } from "@/lib/domain/conversation";
import type { EarlyOutcome } from "@/lib/domain/decision";
import type { InjectedResult } from "@/lib/domain/injected-result";
import type { ModelFailure } from "@/lib/domain/model-failure";
import type { PromptSection } from "@/lib/domain/prompt";
import type { TurnPolicy } from "@/lib/domain/turn-policy";

export interface ToolConfirmation {
  lasts: "conversation" | "one_call";
  /** A plain yes to this, as the agent's last question, releases the tool. */
  question: string;
  /** Null while the tool waits for it. */
  given: "by_caller" | "by_user" | "earlier" | null;
}

export interface ToolOffer {
  name: string;
  /**
   * The agent gets those `kept` and `added`. `withheld`: a behavior that was chosen in doubt would have
   * added it. `unconfirmed`: it waits for the user's yes.
   */
  fate: "kept" | "added" | "removed" | "withheld" | "unconfirmed";
  /** The name of the behavior or the state that added or removed it. */
  by?: string;
  /** The name of a behavior that would have removed it, were it not locked. */
  locked_against?: string;
  confirmation?: ToolConfirmation;
}

export interface Rule {
  kind:
    | "instruction"
    | "fixed_reply"
    | "required_wording"
    | "exit_question"
    | "forbidden_content"
    | "tool_removal"
    | "tool_confirmation"
    | "escalation"
    | "turn_policy"
    | "conduct";
  text: string;
  /** The name of the behavior that it comes from, if it comes from one. */
  by: string | null;
  /** Code sees to it. Any other rule is only requested of the model. */
  enforced: boolean;
  /** It comes from a safeguard that the override shut out. */
  carried_over?: boolean;
}

/** What code checks a reply against. Templates are already filled. */
export interface ReplyChecks {
  required_wording: string[];
  forbidden_content: string[];
}

export type EscalationCause =
  | { code: "behavior_started"; behavior: string }
  | { code: "turn_limit"; behavior: string; turns: number }
  | { code: "low_confidence"; source: string; confidence: number; needed: number }
  /** In these, `behavior` is absent where the conduct is the service's. */
  | { code: "condition_met"; behavior?: string; condition: string }
  | { code: "tool_failed"; behavior?: string; tools: string[] }
  | { code: "reply_failed"; behavior?: string };

/** A request for a person. The engine records it; delivering it is the caller's job. */
export interface Escalation {
  /** Null when neither a behavior nor the service names one. */
  target: string | null;
  cause: EscalationCause;
  /** Whether it reached its target. Absent when nothing tried, as in a simulation. */
  delivered?: boolean;
  summary: {
    /** Why the agent stopped, in a sentence. */
    reason: string;
    /** The names of the behaviors that applied, and of the safeguards that were shut out. */
    behaviors: string[];
    state: string | null;
    intent: string | null;
    /** The injected results that the agent had. */
    findings: Omit<InjectedResult, "hint">[];
    /** How many replies the agent had given. */
    attempts: number;
    /** The last few, shortened. */
    messages: Message[];
  };
}

export interface Budget {
  limit: number;
  /** The prompt and the messages sent. It passes the limit only when nothing more may be cut. */
  tokens: number;
  /** The model gets this many messages, counted from the end. */
  messages_sent: number;
  messages_cut: number;
  /** Their titles. */
  sections_cut: string[];
}

export interface ApplicationStage {
  sections: PromptSection[];
  prompt: string;
  /** An estimate: tokenizers differ. */
  tokens: number;
  tools: ToolOffer[];
  turn_policy: TurnPolicy;
  conduct: Conduct;
  rules: Rule[];
  checks: ReplyChecks;
  /** A guard's whole reply, required wording included, and the guard's name. No model is called. */
  fixed_reply: { text: string; by: string } | null;
  /** Guards whose fixed reply would have masked the crisis behavior `crisis`. */
  dropped_guards: { guard: string; crisis: string }[];
  escalations: Escalation[];
  /** What to raise if the reply model fails. Present where the fallback is `escalate`. */
  if_reply_fails?: Escalation;
  budget: Budget;
  ms: number;
}

export interface ToolCall {
  name: string;
  /** As the model wrote them. */
  arguments: string;
  /** The tool's sample result, or what the model was told in its place. */
  result: string;
  refused: boolean;
}

/** What code did to a reply. */
export interface Corrections {
  added_wording: string[];
  cut_sentences: { text: string; forbidden: string }[];
}

export interface ReplyStage {
  /** Null for a guard's fixed reply. */
  model: string | null;
  /** What the user is shown, even if the model then failed. */
  text: string;
  reasoning: string;
  failure: ModelFailure | null;
  /** These three are known once the reply has ended. */
  corrections?: Corrections;
  tool_calls?: ToolCall[];
  /** The server does not take tools, so the model wrote without them. */
  tools_unsupported?: boolean;
  /** Absent unless a reply was started while the chat model judged. */
  early?: EarlyOutcome;
  ms: number;
}
