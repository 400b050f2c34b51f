import { CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactElement, ReactNode } from "react";
import { counted, listed } from "@/components/trace/wording";
import { Notice } from "@/components/ui/notice";
import type { Blocker } from "@/lib/releases/blockers";
import type { LostCoverage } from "@/lib/releases/coverage";
import type { Preflight } from "@/lib/releases/preflight";
import { itemHref } from "./links";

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
      No blocking finding. {counted(independent.passed, "independent safety case")} passed
      {gaps > 0 && `, and the suite has ${counted(gaps, "known gap")}`}.
    </Notice>
  );
}

function Faults({ faults }: { faults: readonly Blocker[] }): ReactElement {
  return (
    <Notice tone="danger" title={counted(faults.length, "blocker")}>
      <ul aria-label="Blockers" className="mt-1 flex max-h-56 flex-col gap-1.5 overflow-y-auto">
        {[...new Map(faults.map((fault) => [fault.message, fault])).values()].map(({ message, item }) => (
          <li key={message}>
            {message}{" "}
            {item && (
              <Link href={itemHref(item)} prefetch={false} className="underline hover:text-accent">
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
export function CheckOutcome({ preflight }: { preflight: Preflight }): ReactElement {
  const faults = faultsOf(preflight);
  return (
    <>
      {faults.length > 0 ? <Faults faults={faults} /> : <Passed {...preflight} />}
      <CoverageLost lost={preflight.coverage_lost} />
    </>
  );
}
