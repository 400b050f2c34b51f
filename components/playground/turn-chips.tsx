import { Bookmark, CircleHelp, TriangleAlert, UserRound, Workflow } from "lucide-react";
import type { ReactElement } from "react";
import { describeFailure, nameUnsure, UNSURE_MEANS } from "@/components/trace/wording";
import { Badge, StopBadge } from "@/components/ui/badge";
import { type BehaviorRef, type SelectionStage, unsureIn } from "@/lib/domain/trace";

interface TurnChipsProps {
  selection: SelectionStage;
  ended: readonly BehaviorRef[];
  remember?: readonly string[];
}

/** What a turn came to, at a glance. */
export function TurnChips({ selection, ended, remember = [] }: TurnChipsProps): ReactElement {
  const { selected, degraded, state_change } = selection;
  const unsure = unsureIn(selection);
  return (
    <>
      {selected.map(({ id, name, stop }) => (
        <StopBadge key={id} stop={stop}>
          {name}
        </StopBadge>
      ))}
      {unsure.length > 0 && (
        <Badge icon={CircleHelp} title={UNSURE_MEANS}>
          Unsure: {nameUnsure(unsure)}
        </Badge>
      )}
      {selected.length + unsure.length === 0 && <Badge>No behavior</Badge>}
      {ended.map(({ id, name }) => (
        <Badge key={id}>{name} ended</Badge>
      ))}
      {selection.conditions?.some(({ calls }) => calls) && (
        <Badge tone="warning" icon={UserRound}>
          Calls a person
        </Badge>
      )}
      {remember.map((fact) => (
        <Badge key={fact} icon={Bookmark} title={fact}>
          Remembers: {fact}
        </Badge>
      ))}
      {state_change && <Badge icon={Workflow}>Moved to {state_change.to}</Badge>}
      {degraded && (
        <Badge tone="warning" icon={TriangleAlert} title={describeFailure(degraded)}>
          Degraded
        </Badge>
      )}
    </>
  );
}
