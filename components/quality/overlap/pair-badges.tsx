import { Check, History, Shield } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { involvesProtected, type Overlap, statusOf } from "@/lib/quality/overlap/overlap";
import { heatStyle } from "./heat";
import { KINDS } from "./wording";

interface PairProps {
  overlap: Overlap;
  threshold: number;
}

/** In the colour of the pair's cell. */
export function ScoreChip({ overlap: { score, settled }, threshold }: PairProps): ReactElement {
  return (
    <span
      className="flex h-5 w-9 shrink-0 items-center justify-center rounded bg-line-strong font-semibold text-xs tabular-nums"
      style={settled ? undefined : heatStyle(score, threshold)}
    >
      {score.toFixed(2)}
    </span>
  );
}

export function PairBadges({ overlap }: Pick<PairProps, "overlap">): ReactElement {
  const { a, b, kind, winner, joined, parted } = overlap;
  const status = statusOf(overlap);
  const withNoWinner = joined ? "Apply together" : parted ? "Parted by conditions" : "Waived";
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {involvesProtected(overlap) && (
        <Badge tone="warning" icon={Shield}>
          Protected
        </Badge>
      )}
      {kind !== "partial" && (
        <Badge tone={kind === "identical" ? "danger" : "neutral"}>{KINDS[kind].label}</Badge>
      )}
      {status === "settled" && (
        <Badge icon={Check}>{winner ? `${(winner === a.id ? a : b).name} wins` : withNoWinner}</Badge>
      )}
      {status === "reopened" && <Badge icon={History}>Changed since it was settled</Badge>}
    </span>
  );
}
