import { CircleHelp } from "lucide-react";
import type { ReactElement } from "react";
import { Badge, StopBadge } from "@/components/ui/badge";
import { listed } from "@/lib/domain/display";
import type { TurnOutcome } from "@/lib/shipping/review/replay";

interface Outcomes {
  live: TurnOutcome;
  proposed: TurnOutcome;
}

function Applied({ label, outcome }: { label: string; outcome: TurnOutcome }): ReactElement {
  return (
    <p className="flex min-w-0 flex-wrap items-center gap-1 text-xs">
      <span className="mr-1 text-muted">{label}</span>
      {outcome.selected.map(({ id, name, stop }) => (
        <StopBadge key={id} stop={stop}>
          {name}
        </StopBadge>
      ))}
      {outcome.selected.length === 0 && <span className="text-faint">nothing applies</span>}
      {outcome.unsure.map(({ id, name }) => (
        <Badge key={id} tone="warning" icon={CircleHelp}>
          Unsure: {name}
        </Badge>
      ))}
    </p>
  );
}

function otherDifferences({ live, proposed }: Outcomes): string {
  const lost = live.tools.filter((tool) => !proposed.tools.includes(tool));
  const gained = proposed.tools.filter((tool) => !live.tools.includes(tool));
  const reply =
    proposed.fixed_reply === null ? "No fixed reply any more." : `Fixed reply: “${proposed.fixed_reply}”`;
  return [
    lost.length > 0 && `No longer offers ${listed(lost)}.`,
    gained.length > 0 && `Now offers ${listed(gained)}.`,
    live.fixed_reply !== proposed.fixed_reply && reply,
  ]
    .filter(Boolean)
    .join(" ");
}

/** One turn, as it goes now and as it would with the change. */
export function OutcomePair(outcomes: Outcomes): ReactElement {
  return (
    <>
      <div className="grid grid-cols-1 md:grid-cols-2 items-start gap-3">
        <Applied label="Live" outcome={outcomes.live} />
        <Applied label="Proposed" outcome={outcomes.proposed} />
      </div>
      <p className="text-xs empty:hidden">{otherDifferences(outcomes)}</p>
    </>
  );
}
