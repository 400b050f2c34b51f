import type { Continuity } from "@/lib/domain/continuity";
import type { ApplicationStage, ReplyStage } from "./application";
import type { BehaviorRef } from "./behavior-ref";
import type { CandidatesStage } from "./candidates";
import type { SelectionStage } from "./selection";

export type * from "./application";
export type * from "./behavior-ref";
export * from "./candidates";
export type * from "./selection";

export interface HeldOverride {
  behavior: BehaviorRef;
  turns: number;
  turn_limit: number | null;
  exit_condition: string;
  /** The agent has been told to ask whether it can end. A plain yes on the next turn ends it. */
  confirming_exit: boolean;
}

export interface TurnEnd {
  continuity: Continuity;
  /** Critical overrides that will apply on the next turn unless they are ended. */
  held: HeldOverride[];
  /** Behaviors that could not have started afresh on this turn. */
  cooling: { behavior: BehaviorRef; ready_on_turn: number }[];
  /** Facts of the behaviors that applied which the user's `memories` lack, if there are any. */
  remember?: string[];
}

/** Everything one turn saw, scored, decided and sent. */
export interface Trace {
  turn: number;
  service: { id: string; version: number; name: string };
  /** No continuity came with the turn, so it was worked out again from the history. */
  rebuilt?: true;
  candidates: CandidatesStage;
  selection: SelectionStage;
  application: ApplicationStage;
  /** Absent when no model was asked to reply. */
  reply?: ReplyStage;
  end: TurnEnd;
}

export type TurnEvent =
  | ({ type: "started" } & Pick<Trace, "turn" | "service" | "rebuilt">)
  | { type: "candidates"; candidates: CandidatesStage }
  | { type: "selection"; selection: SelectionStage }
  | { type: "application"; application: ApplicationStage }
  | { type: "reply_delta"; model: string; channel: "text" | "reasoning"; text: string; retracts?: boolean }
  | { type: "reply"; reply: ReplyStage }
  | { type: "finished"; end: TurnEnd };

/** Those that may apply. They displace nothing, hold nothing and escalate nothing. */
export function unsureIn({ verdicts }: Pick<SelectionStage, "verdicts">): BehaviorRef[] {
  return verdicts.filter(({ outcome }) => outcome === "unsure").map(({ behavior }) => behavior);
}

/** What the reply must end with, word for word, for the user's yes to end a held override. */
export function questionIn({ rules }: Pick<ApplicationStage, "rules">): string | null {
  const questions = rules.filter(({ kind }) => kind === "exit_question").map(({ text }) => text);
  return [...new Set(questions)].join(" ") || null;
}

/** A trace is its turn's events, folded in order. */
export function foldEvent(trace: Partial<Trace>, event: TurnEvent): Partial<Trace> {
  if (event.type === "reply_delta") {
    const reply = trace.reply ?? { model: event.model, text: "", reasoning: "", failure: null, ms: 0 };
    const text = event.retracts ? "" : reply.text;
    return { ...trace, reply: { ...reply, text, [event.channel]: reply[event.channel] + event.text } };
  }
  const { type: _type, ...part } = event;
  return { ...trace, ...part };
}
