import { formatShare } from "@/components/behaviors/workbench/wording";
import { OUTCOME_NAMES } from "@/components/trace/wording";
import { batchNumberOf } from "@/lib/domain/batch";
import { isSimulated, type Score } from "@/lib/domain/decision";
import type { Miss, Reason } from "@/lib/domain/trace";
import type { SuddenChange } from "@/lib/monitoring/insights/sudden-change";
import type { Escalated } from "@/lib/monitoring/insights/summary";

export const REAL_OPTIONS = [
  { value: "live", label: "Live" },
  { value: "shadow", label: "Shadow mode" },
];

export function trafficName(traffic: string): string {
  if (!isSimulated(traffic)) return traffic === "live" ? "Live" : "Shadow mode";
  return `Simulated: run ${batchNumberOf(traffic)}, ${traffic.split(":")[2]}`;
}

export const OUTCOMES: Record<Score["outcome"], string> = {
  ...OUTCOME_NAMES,
  not_candidate: "Not a candidate",
};

const REASONS: Record<string, string> = {
  model: "The chat model decided",
  over_threshold: "Reached its threshold",
  under_threshold: "Under its threshold",
  counter_example: "Matched a counter-example",
  negated: "The user turned it down",
  hit: "A keyword or targeted trigger matched",
  conditions_hold: "Its conditions held",
  better_match: "Another matched better",
  agent_words_only: "Only the agent's words matched",
  pair_rule: "A pair rule put another first",
  near_tie: "Another fitted just as well",
  alongside: "It goes with another behavior",
  possible: "The user might mean it",
  hedged: "Denied, quoted, in the past or in a story",
  unread: "The message could not be read",
  confirmed: "Unsure before, and now borne out",
  follow_up: "A follow-up",
  same_topic: "Same topic",
  topic_kept: "Another topic went on",
  topic_moved: "The topic moved",
  held: "Held from an earlier turn",
  confirming_exit: "Asking whether it can end",
  exit_confirmed: "The user confirmed its end",
  exit_met: "Its exit was met",
  turn_limit: "Reached its turn limit",
  ended_by_caller: "Ended by the app",
  below_floor: "Scored too low",
  pool_full: "Others scored higher",
  conditions: "Its conditions did not hold",
  cooling_down: "Cooling down",
  completed: "Already completed",
  loop: "The agent kept triggering it",
} satisfies Record<Reason["code"] | Miss["dropped"], string>;

export function reasonFor(code: string): string {
  return REASONS[code] ?? code.replaceAll("_", " ");
}

export function describeChange({ day, share, usual }: SuddenChange): string {
  return `${formatShare(share, 1)} of turns on ${day}, against ${formatShare(usual, 1)} before`;
}

export function describeNeed({ raised, needed, not_needed }: Escalated): string {
  const counts = { needed, "not needed": not_needed, "not yet judged": raised - needed - not_needed };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []));
  return parts.join(", ") || "Nobody was called";
}
