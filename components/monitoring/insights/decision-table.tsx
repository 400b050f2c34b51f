import { CircleHelp } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { formatScore, nameUnsure, UNSURE_MEANS } from "@/components/trace/wording";
import { Badge } from "@/components/ui/badge";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { appliedIn, isSimulated, type StoredDecision, saidIn, unsureOf } from "@/lib/domain/decision";
import { DecisionSheet } from "./decision-sheet";
import { reasonFor } from "./wording";

export function Applied({ decision }: { decision: StoredDecision }): ReactNode {
  const applied = appliedIn(decision);
  const unsure = unsureOf(decision);
  if (applied.length + unsure.length === 0) return <span className="text-faint text-xs">Nothing</span>;
  return (
    <span className="flex flex-wrap gap-1">
      {applied.map(({ id, name, version, override }) => (
        <Badge key={id} tone={override ? "override" : "merge"} title={`${name}, version ${version}`}>
          {override && "Override: "}
          {name}
        </Badge>
      ))}
      {unsure.length > 0 && (
        <Badge icon={CircleHelp} title={UNSURE_MEANS}>
          Unsure: {nameUnsure(unsure)}
        </Badge>
      )}
    </span>
  );
}

function NearMisses({ decision }: { decision: StoredDecision }): ReactNode {
  return decision.behaviors
    .filter(({ near_miss }) => near_miss)
    .map(({ id, name, confidence, threshold, reason }) => (
      <p key={id} className="whitespace-normal text-muted text-xs">
        {name}:{" "}
        {confidence === undefined || threshold === null
          ? reasonFor(reason)
          : `${formatScore(confidence)}, needs ${formatScore(threshold)}`}
      </p>
    ));
}

interface DecisionTableProps {
  label: string;
  decisions: readonly StoredDecision[];
  appliedTitle?: string;
  /** The last column. By default, the safeguards that nearly fired. */
  last?: { title: string; cell: (decision: StoredDecision, position: number) => ReactNode };
  className?: string;
}

export function DecisionTable({
  label,
  decisions,
  appliedTitle = "Applied",
  last,
  className,
}: DecisionTableProps): ReactElement {
  const [open, setOpen] = useState<StoredDecision>();
  return (
    <div className={className}>
      <Table aria-label={label}>
        <thead>
          <tr>
            <HeadCell>Turn</HeadCell>
            <HeadCell className="w-52 xl:w-64">{appliedTitle}</HeadCell>
            <HeadCell className="w-52 xl:w-64">{last?.title ?? "Near miss"}</HeadCell>
          </tr>
        </thead>
        <tbody>
          {decisions.map((decision, position) => (
            <tr key={decision.id} className="break-inside-avoid hover:bg-canvas">
              <Cell>
                <button
                  type="button"
                  className="block max-w-full truncate text-left font-medium -outline-offset-2 hover:text-accent"
                  onClick={() => setOpen(decision)}
                >
                  {saidIn(decision) || `Turn ${decision.turn}`}
                </button>
                <p className="truncate text-faint text-xs">
                  {isSimulated(decision.traffic) ? (
                    "Conversation "
                  ) : (
                    <>
                      <When at={decision.at} /> ·{" "}
                    </>
                  )}
                  {decision.conversation_id ?? "No conversation id"}
                  {decision.text && `, turn ${decision.turn}`}
                  {decision.traffic === "shadow" && " · Shadow mode"}
                  {decision.degraded && " · Degraded"}
                </p>
              </Cell>
              <Cell>
                <Applied decision={decision} />
              </Cell>
              <Cell>{last ? last.cell(decision, position) : <NearMisses decision={decision} />}</Cell>
            </tr>
          ))}
        </tbody>
      </Table>
      {open && <DecisionSheet decision={open} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
