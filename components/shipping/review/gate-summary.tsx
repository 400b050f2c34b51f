import { ArrowDown } from "lucide-react";
import type { ReactElement } from "react";
import { JobProgress } from "@/components/data/job-progress";
import { CheckOutcome } from "@/components/drafts/submitting/blockers";
import { useChangePreflight, useImpact } from "@/components/drafts/submitting/review-data";
import { cn } from "@/components/ui/cn";
import { Section } from "@/components/ui/page";
import { SlowQuery } from "@/components/ui/slow-query";
import { counted } from "@/lib/domain/display";
import { isOpen } from "@/lib/quality/checks/finding";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { besideOverlaps } from "./concerns";

interface Pointer {
  section: string;
  text: string;
  grave?: boolean;
}

/** Evidence that blocks nothing, but that a reviewer should read. */
export function usePointers(change: ChangePage): Pointer[] {
  const checked = useChangePreflight(change).data;
  const impact = useImpact(change);
  const counts = impact.data?.counts;
  const changed = Object.values(counts ?? {}).reduce((sum, count) => sum + count, 0);
  const lost = counts?.lost_safeguard ?? 0;
  const overlaps = checked?.overlaps.filter(({ settled }) => !settled).length ?? 0;
  const findings = besideOverlaps(checked?.findings ?? []).filter(isOpen).length;
  const failed = checked?.own_tests?.results.filter(({ status }) => status === "failed").length ?? 0;
  return [
    { count: Number(!impact.data), section: "Impact preview", text: "no impact preview yet" },
    {
      count: lost,
      section: "Impact preview",
      text: `${counted(lost, "turn")} would lose a safeguard`,
      grave: true,
    },
    { count: changed, section: "Impact preview", text: `${counted(changed, "turn")} would change` },
    { count: overlaps, section: "Overlaps and findings", text: counted(overlaps, "unsettled overlap") },
    { count: findings, section: "Overlaps and findings", text: counted(findings, "open finding") },
    {
      count: failed,
      section: "Test results",
      text: `${counted(failed, "failure")} outside the safety suite`,
    },
  ].filter(({ count }) => count > 0);
}

/** Where the change stands, in a few lines that stay beside it. */
export function GateSummary({ change }: { change: ChangePage }): ReactElement {
  const pointers: Pointer[] = [
    ...usePointers(change),
    { section: "Try your own messages", text: "Try your own messages" },
  ];
  const needed = change.items.filter(({ status }) => status !== "harmless");
  const approved = needed.filter(({ status }) => status === "approved");
  return (
    <Section title="Before it can go live" explain={["Release", "Protected", "Safety suite", "Known gap"]}>
      <p>
        {needed.length === 0
          ? "It needs no approval."
          : `${approved.length} of ${counted(needed.length, "approval")} given.`}
      </p>
      <SlowQuery
        query={useChangePreflight(change)}
        meanwhile={<JobProgress job={`checks:${change.number}`} />}
      >
        {(checked) => <CheckOutcome preflight={checked} />}
      </SlowQuery>
      <div className="flex flex-col items-start gap-1">
        {pointers.map(({ section, text, grave }) => (
          <button
            key={text}
            type="button"
            className={cn(
              "flex items-center gap-1.5 rounded text-left hover:underline",
              grave && "font-medium text-danger",
            )}
            onClick={() => document.querySelector(`section[aria-label="${section}"]`)?.scrollIntoView()}
          >
            <ArrowDown aria-hidden className="size-3.5 shrink-0 text-faint max-lg:rotate-180" />
            <span className="first-letter:uppercase">{text}</span>
          </button>
        ))}
      </div>
    </Section>
  );
}
