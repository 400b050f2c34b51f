import { isOverrideStop } from "@/lib/domain/spectrum";
import type { BehaviorRef, SelectionStage, Verdict } from "@/lib/domain/trace";
import { listed } from "./numbers";
import { describeReason } from "./reasons";

export const OUTCOME_NAMES: Record<Verdict["outcome"], string> = {
  applied: "Applied",
  rejected: "Not applied",
  shut_out: "Shut out",
  over_limit: "Over the limit",
};

export function describeVerdict({ reason, outcome, shut_out_by }: Verdict): string {
  const why = describeReason(reason);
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

export function summarizeSelection({ selected, mode }: SelectionStage): string {
  if (selected.length === 0) return "No behavior applies.";
  const list = (behaviors: BehaviorRef[]): string => listed(behaviors.map(({ name }) => name));
  if (mode === "MERGE")
    return `${list(selected)} ${selected.length === 1 ? "adds" : "add"} to the base guidelines.`;
  const override = selected.find(({ stop }) => isOverrideStop(stop));
  const others = selected.filter((behavior) => behavior !== override);
  return `${override?.name} displaces base guidelines${others.length > 0 ? `, alongside ${list(others)}` : ""}.`;
}
