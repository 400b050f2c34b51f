import type { ReactElement } from "react";
import { formatShare } from "@/components/behaviors/workbench/wording";
import { formatCount } from "@/components/ui/format";
import { isSimulated } from "@/lib/domain/decision";
import { counted } from "@/lib/domain/display";
import type { Summary } from "@/lib/monitoring/insights/summary";
import { describeNeed } from "./wording";

export type Figure = [name: string, value: string, note: string];

export function Figures({ summary, first = [] }: { summary: Summary; first?: Figure[] }): ReactElement {
  const { total, latency, escalations, traffic } = summary;
  const share = (name: string, count: number, note: string): Figure => [
    name,
    formatShare(count, total.turns),
    `${formatCount(count)} ${note}`,
  ];
  const rated = total.helpful + total.unhelpful;
  const real: Figure[] = [
    ["Escalations", formatCount(escalations.raised), describeNeed(escalations)],
    ["Rated helpful", formatShare(total.helpful, rated), `${formatCount(rated)} rated by users`],
  ];
  const adherence: Figure = [
    "Kept to the wording",
    formatShare(total.checked - total.corrected, total.checked),
    `${formatCount(total.corrected)} of ${formatCount(total.checked)} checked replies put right`,
  ];
  const { early_kept: kept, early_cancelled: cancelled } = total;
  const early: Figure[] = [
    [
      "Early replies kept",
      formatShare(kept, kept + cancelled),
      kept > 0
        ? `${formatCount(kept)} began ${formatCount(Math.round(total.early_saved_ms / kept))} ms sooner on average`
        : "None began sooner",
    ],
    [
      "Early replies cancelled",
      formatCount(cancelled),
      `About ${counted(total.early_wasted_tokens, "token")} wasted`,
    ],
  ];
  const figures: Figure[] = [
    ...first,
    ["Turns", formatCount(total.turns), isSimulated(traffic) ? "Simulated" : "In the last 30 days"],
    share("With a behavior", total.matched, "matched"),
    share("With an override", total.overrides, "overridden"),
    share("Unsure", total.unsure, "left to the agent to judge"),
    share("Repeats", total.repeats, "had a behavior again"),
    ...(total.degraded > 0 ? [share("Degraded", total.degraded, "where a model failed")] : []),
    ["Time to decide", `${latency.median_ms} ms`, `95% within ${latency.p95_ms} ms`],
    ...(isSimulated(traffic) ? [] : real),
    ...(total.checked > 0 ? [adherence] : []),
    ...(kept + cancelled > 0 ? early : []),
  ];
  return (
    <dl className="grid grid-cols-4 gap-x-6 gap-y-4 border-b px-5 py-4">
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt className="text-muted text-xs">{name}</dt>
          <dd className="font-semibold text-lg tabular-nums">{value}</dd>
          <dd className="text-faint text-xs">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
