import { counted, listed } from "@/lib/domain/display";
import type { FailureCause, ModelFailure } from "@/lib/domain/model-failure";
import { isOverrideStop } from "@/lib/domain/spectrum";
import { type BehaviorRef, type SelectionStage, unsureIn, type Verdict } from "@/lib/domain/trace";
import { isEnding } from "@/lib/playground/timeline";
import { INPUT_NAMES } from "./candidates";
import { describeReason } from "./reasons";

const MOST_UNSURE_NAMED = 2;

export const UNSURE_MEANS =
  "An unsure behavior displaces nothing and alerts nobody. The agent is told to follow it if that is what the user means, and to ask if it cannot tell.";

export const OUTCOME_NAMES: Record<Verdict["outcome"], string> = {
  applied: "Applied",
  unsure: "Unsure",
  rejected: "Not applied",
  shut_out: "Shut out",
  over_limit: "Over the limit",
};

export function describeVerdict(verdict: Verdict): string {
  const { outcome, shut_out_by } = verdict;
  const why = describeReason(verdict);
  if (outcome === "shut_out") {
    return `${why} But ${shut_out_by ? `the override ${shut_out_by}` : "an override"} ranks higher and shuts it out.`;
  }
  if (outcome === "over_limit") {
    return `${why} But others rank higher, and they fill the service's limit of merges in one turn.`;
  }
  return why;
}

export function describeSelector({ selector, model, degraded }: SelectionStage): string {
  if (selector === "model") return model ? `Chat model ${model}` : "Chat model";
  return degraded && model ? `Local selector, in place of ${model}` : "Local selector";
}

function list(behaviors: readonly BehaviorRef[]): string {
  return listed(behaviors.map(({ name }) => name));
}

/** A message that could not be read leaves every safeguard unsure, and their names would then say nothing. */
export function nameUnsure(unsure: readonly { name: string }[]): string {
  return unsure.length > MOST_UNSURE_NAMED
    ? counted(unsure.length, "behavior")
    : listed(unsure.map(({ name }) => name));
}

/** A reason as the end of a sentence, without its numbers. */
function because({ reason, confidence }: Verdict): string {
  const trigger = confidence?.for[0];
  if (reason.code === "over_threshold" && trigger)
    return `the ${INPUT_NAMES[reason.input]} is close to “${trigger}”.`;
  if (reason.code === "held") return `it began on turn ${reason.since_turn}, and stays on until it is ended.`;
  return describeReason({ reason }).replace(/^./, (first) => first.toLowerCase());
}

/** What happened on a turn, and why. */
export function summarizeSelection(stage: SelectionStage): string {
  const { selected, verdicts } = stage;
  const unsure = unsureIn(stage);
  const unsureNote = unsure.length > 0 ? ` Unsure about ${nameUnsure(unsure)}.` : "";
  const lead = selected.find(({ stop }) => isOverrideStop(stop)) ?? selected[0];
  const applied = verdicts.find(({ behavior }) => behavior.id === lead?.id);
  if (applied) {
    const others = selected.filter((behavior) => behavior !== lead);
    return `${applied.behavior.name} applies${others.length > 0 ? `, with ${list(others)}` : ""}: ${because(applied)}${unsureNote}`;
  }
  const ended = verdicts.find(({ reason }) => isEnding(reason));
  if (ended) return `${ended.behavior.name} has ended: ${because(ended)}${unsureNote}`;
  const firstUnsure = verdicts.find(({ outcome }) => outcome === "unsure");
  if (firstUnsure) return `Unsure about ${nameUnsure(unsure)}: ${because(firstUnsure)}`;
  const [nearest] = verdicts;
  return nearest
    ? `No behavior applies, not even ${nearest.behavior.name}: ${because(nearest)}`
    : "No behavior applies: none became a candidate.";
}

const FAILURES: Record<FailureCause, string> = {
  timeout: "took too long",
  unreachable: "could not be reached",
  unauthorized: "refused the key",
  rejected: "refused the request",
  filtered: "was stopped by its content filter",
  context_overflow: "was sent more than it can read",
  cut_off: "was cut off",
  unreadable: "gave an answer that could not be read",
  embedder_down: "was down",
};

/** The kind of failure. Its `detail` says the rest. */
export function describeFailure({ cause }: ModelFailure): string {
  return `The ${cause === "embedder_down" ? "embedding" : "chat"} model ${FAILURES[cause]}`;
}
