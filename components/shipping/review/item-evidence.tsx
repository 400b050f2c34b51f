import type { ReactNode } from "react";
import { useChangePreflight } from "@/components/drafts/submitting/review-data";
import { Fold } from "@/components/ui/fold";
import { counted } from "@/lib/domain/display";
import { isOpen } from "@/lib/quality/checks/finding";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { Concerns } from "./concerns";
import { Results } from "./test-results";

/** One behavior's share of the evidence, which in a long change is lost among the rest. */
export function ItemEvidence({ change, id }: { change: ChangePage; id: string }): ReactNode {
  const checked = useChangePreflight(change).data;
  if (!checked?.safety) return null;
  const overlaps = checked.overlaps.filter(({ a, b }) => a.id === id || b.id === id);
  const findings = checked.findings.filter(
    (finding) => isOpen(finding) && finding.behaviors.some((behavior) => behavior.id === id),
  );
  const examples = [...checked.safety.results, ...(checked.own_tests?.results ?? [])].filter(
    ({ source }) => source.kind !== "scenario" && source.id === id,
  );
  const faults = examples.filter(({ status }) => status !== "passed");
  const summary = [
    counted(overlaps.length, "overlap"),
    counted(findings.length, "open finding"),
    examples.length > 0
      ? `${examples.length - faults.length} of ${counted(examples.length, "example")} passed`
      : "no examples",
  ].join(" · ");
  if (overlaps.length + findings.length + faults.length === 0) return <p className="text-muted">{summary}</p>;
  return (
    <Fold summary={<span className="font-medium">{summary}</span>}>
      {overlaps.length + findings.length > 0 && (
        <Concerns {...checked} overlaps={overlaps} findings={findings} />
      )}
      <Results results={faults} change={change} />
    </Fold>
  );
}
