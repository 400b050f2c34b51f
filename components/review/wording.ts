import type { ChangeKind, Decision } from "@/lib/domain/change";
import type { PinnedModels } from "@/lib/domain/release";
import type { ReviewReason } from "@/lib/review/reasons";

export const KIND_NAMES: Record<ChangeKind, string> = {
  models: "Models",
  services: "Service",
  behaviors: "Behavior",
  pair_rules: "Pair rule",
  scenarios: "Scenario",
  personas: "Persona",
};

export const DECIDED: Record<Decision, string> = {
  approved: "approved",
  changes_requested: "asked for changes to",
  rejected: "rejected",
};

export function describeReasons({ reasons }: { reasons: readonly ReviewReason[] }): string {
  return reasons.map(({ message }) => message).join(" ") || "It needs no review.";
}

export function shortHash(hash: string): string {
  return hash.slice(0, 12);
}

export function describeModels({ embedding, selector }: PinnedModels): string {
  return `${embedding}, with ${selector ?? "the local selector"}`;
}

export function localTime(instant: string): string {
  return new Date(instant).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** As in "2025-03-01 09:30:00", in UTC. */
export function utcTime(instant: string): string {
  return instant.slice(0, 19).replace("T", " ");
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function timeAgo(instant: string, now: number): string {
  const age = now - Date.parse(instant);
  const unit = UNITS.find(([, ms]) => age >= ms);
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / unit[1]), unit[0]) : "just now";
}
