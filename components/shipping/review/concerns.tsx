import type { ReactElement } from "react";
import { FindingActions } from "@/components/behaviors/findings/finding-actions";
import { FindingDetail, LOOKS } from "@/components/behaviors/findings/finding-parts";
import { useWorkspace } from "@/components/data/workspace";
import { KINDS } from "@/components/quality/overlap/wording";
import { formatScore } from "@/components/trace/wording";
import { Badge } from "@/components/ui/badge";
import { Fold, Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { type Finding, isBlocking, statusOf } from "@/lib/quality/checks/finding";
import type { Preflight } from "@/lib/shipping/releases/preflight";

function FindingFold({ finding }: { finding: Finding }): ReactElement {
  const workspace = useWorkspace().data;
  const { label, ...look } = LOOKS[statusOf(finding)];
  const summary = (
    <>
      <Badge {...look} className="shrink-0">
        {label}
      </Badge>
      <span className="shrink-0 font-medium">{finding.title}</span>
      <span className="truncate text-faint text-xs">
        {finding.behaviors.map(({ name }) => name).join(", ")}
      </span>
    </>
  );
  return (
    <Fold summary={summary} startsOpen={isBlocking(finding)}>
      <p className="wrap-anywhere">{finding.problem}</p>
      <FindingDetail finding={finding} />
      {workspace && <FindingActions finding={finding} workspace={workspace} />}
    </Fold>
  );
}

function OverlapRow({
  a,
  b,
  score,
  kind,
  winner,
  settled,
  service,
}: Preflight["overlaps"][number]): ReactElement {
  return (
    <li className="wrap-anywhere px-3 py-2">
      <p className="flex flex-wrap items-center gap-2">
        <Link
          href={`/overlap?${new URLSearchParams({ service: service.id, a: a.id, b: b.id })}`}
          className="font-medium hover:text-accent"
        >
          {a.name} and {b.name}
        </Link>
        <span className="mr-auto text-faint text-xs">
          {KINDS[kind].label} · {formatScore(score)} · {service.name}
        </span>
        {settled ? (
          <Badge>{(winner === a.id ? a : b).name} wins</Badge>
        ) : (
          <Badge tone="warning">Not settled</Badge>
        )}
      </p>
      <p className="text-muted text-xs">
        <q>{a.trigger}</q> is close to <q>{b.trigger}</q>
      </p>
    </li>
  );
}

/** An advisory finding about an overlap would repeat the overlap's own row. */
export function besideOverlaps(findings: Preflight["findings"]): Preflight["findings"] {
  return findings.filter(
    (finding) => finding.check !== "unsettled-overlap" || statusOf(finding) !== "advisory",
  );
}

/** The overlaps and the findings that involve the change. */
export function Concerns({ findings, overlaps, safety }: Preflight): ReactElement {
  if (!safety) return <p className="text-muted">The checks could not run.</p>;
  if (findings.length + overlaps.length === 0)
    return <p className="text-muted">None involves this change.</p>;
  return (
    <>
      <Paged entries={overlaps} size={5}>
        {(shown) => (
          <ul aria-label="Overlaps" className="divide-y rounded-lg border empty:hidden">
            {shown.map((overlap) => (
              <OverlapRow key={`${overlap.service.id} ${overlap.a.id} ${overlap.b.id}`} {...overlap} />
            ))}
          </ul>
        )}
      </Paged>
      <div className="flex flex-col empty:hidden">
        <Paged entries={besideOverlaps(findings)} size={15}>
          {(shown) => shown.map((finding) => <FindingFold key={finding.id} finding={finding} />)}
        </Paged>
      </div>
    </>
  );
}
