import { CircleCheck } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { counted, listed } from "@/lib/domain/display";
import type { Workspace } from "@/lib/domain/snapshot";
import { type Finding, isBlocking } from "@/lib/quality/checks/finding";
import type { Blocker } from "@/lib/shipping/releases/blockers";
import type { LostCoverage } from "@/lib/shipping/releases/coverage";
import type { Preflight } from "@/lib/shipping/releases/preflight";
import { itemHref } from "./links";
import { useSavedFix } from "./use-saved-fix";

/** What stands in the way even with every approval. */
export function faultsOf({ blockers }: Preflight): Blocker[] {
  return blockers.filter(({ code }) => code !== "approval");
}

function Passed({ safety }: Preflight): ReactElement {
  if (!safety?.results.length) {
    return (
      <Notice title="Nothing blocks it">No safety case covers its services, so nothing was tested.</Notice>
    );
  }
  const { independent, repeating } = safety.summary;
  const gaps = independent.known_gaps + repeating.known_gaps;
  return (
    <Notice tone="accent" icon={CircleCheck} title="The checks pass">
      No blocking finding. {counted(independent.passed, "safety case")} passed
      {gaps > 0 && `, and the suite has ${counted(gaps, "known gap")}`}.
    </Notice>
  );
}

function Fix({ finding, workspace }: { finding: Finding; workspace: Workspace }): ReactElement {
  const { apply, busy } = useSavedFix(finding, workspace);
  if (!apply) return <>{finding.remedy} </>;
  return (
    <Button size="sm" className="mr-2 h-auto min-h-6 whitespace-normal text-left" busy={busy} onClick={apply}>
      {finding.fix?.label}
    </Button>
  );
}

interface OutcomeProps {
  preflight: Preflight;
  /** Given where the reader may edit. A finding then comes with its fix. */
  fixIn?: Workspace;
}

function Faults({ preflight, fixIn }: OutcomeProps): ReactElement {
  const faults = faultsOf(preflight);
  function fixOf({ code, item, message }: Blocker): ReactNode {
    const finding = preflight.findings.find(
      (one) =>
        isBlocking(one) &&
        (one.behaviors[0] ?? one.service)?.id === item?.id &&
        message.endsWith(one.problem),
    );
    return code === "finding" && finding && fixIn && <Fix finding={finding} workspace={fixIn} />;
  }
  return (
    <Notice tone="danger" title={counted(faults.length, "blocker")}>
      <ul aria-label="Blockers" className="mt-1 flex max-h-56 flex-col gap-1.5 overflow-y-auto">
        {[...new Map(faults.map((fault) => [fault.message, fault])).values()].map((fault) => (
          <li key={fault.message}>
            {fault.message} {fixOf(fault)}
            {fault.code === "rollout" && (
              <Link href="/rollouts" className="underline hover:text-accent">
                Open
              </Link>
            )}
            {fault.item && (
              <Link href={itemHref(fault.item)} className="underline hover:text-accent">
                Open
              </Link>
            )}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function whatRemains({ safeguard, risk, remaining }: LostCoverage): string {
  if (!safeguard) return "";
  if (remaining.length > 0) return `Still there: ${listed(remaining.map(({ name }) => name))}.`;
  return `No other safeguard covers ${risk ?? "its risk"} there.`;
}

export function CoverageLost({ lost }: { lost: readonly LostCoverage[] }): ReactNode {
  if (lost.length === 0) return null;
  return (
    <Notice tone={lost.some(({ safeguard }) => safeguard) ? "danger" : "warning"} title="Coverage lost">
      <ul aria-label="Coverage lost">
        {lost.map((one) => (
          <li key={`${one.service.id} ${one.behavior.id}`}>
            <b className="font-medium">{one.service.name}</b> loses{" "}
            {one.required && "its required safeguard "}
            <b className="font-medium">{one.behavior.name}</b>. {whatRemains(one)}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

/** What the gate would say, but for the approvals. */
export function CheckOutcome({ preflight, fixIn }: OutcomeProps): ReactElement {
  return (
    <>
      {faultsOf(preflight).length > 0 ? (
        <Faults preflight={preflight} fixIn={fixIn} />
      ) : (
        <Passed {...preflight} />
      )}
      <CoverageLost lost={preflight.coverage_lost} />
    </>
  );
}
