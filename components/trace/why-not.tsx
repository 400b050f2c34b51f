import { type ReactElement, type ReactNode, useId, useState } from "react";
import { Select } from "@/components/ui/select";
import type { CandidatesStage, SelectionStage } from "@/lib/domain/trace";
import type { Placement } from "@/lib/playground/rescore";
import { HitsAndConditions } from "./facts";
import { ForAndAgainst } from "./for-and-against";
import { ConfidenceBar, ScoreBar } from "./score-bar";
import { EvidenceTable } from "./score-row";
import { BehaviorLink } from "./stage";
import { rescoredBehavior, type Unapplied, unappliedBehaviors } from "./unapplied";
import { formatScore } from "./wording";

function reveal(answer: HTMLElement | null): void {
  answer?.scrollIntoView({ block: "nearest" });
}

function Answer({
  behavior,
  stage,
  why,
  scored,
  confidence,
  note,
}: Unapplied & { note?: string }): ReactElement {
  return (
    <section
      key={behavior.id}
      ref={reveal}
      aria-label={`Why not ${behavior.name}`}
      className="flex scroll-mb-3 flex-col gap-2 rounded-lg border bg-canvas p-3"
    >
      <div className="flex items-center justify-between gap-2">
        <BehaviorLink behavior={behavior} />
        <span className="shrink-0 text-muted text-xs">{stage}</span>
      </div>
      <p className="wrap-anywhere">{why}</p>
      {scored && <HitsAndConditions scored={scored} />}
      {confidence && (
        <>
          <div className="flex items-center gap-3">
            <ConfidenceBar confidence={confidence} stop={behavior.stop} />
            <span className="shrink-0 text-faint text-xs">
              Confidence, needing {formatScore(confidence.needed)}
            </span>
          </div>
          <ForAndAgainst confidence={confidence} />
        </>
      )}
      {scored && scored.evidence.length > 0 && (
        <>
          {!confidence && (
            <div className="flex items-center gap-3">
              <ScoreBar score={scored.score} floor={scored.floor} stop={behavior.stop} />
              <span className="shrink-0 text-faint text-xs">
                Score, with a floor of {formatScore(scored.floor)}
              </span>
            </div>
          )}
          <EvidenceTable evidence={scored.evidence} />
        </>
      )}
      {note && <p className="text-faint text-xs">{note}</p>}
    </section>
  );
}

export function RescoredAnswer({ placement }: { placement: Placement }): ReactNode {
  const found = rescoredBehavior(placement);
  const note = "The saved trace does not mention it, so it was scored just now, as it stands today.";
  return found && <Answer {...found} note={note} />;
}

/** Every behavior in use, and how to answer for one that the trace does not mention. */
export interface OtherBehaviors {
  behaviors: readonly { id: string; name: string }[];
  answer: (behaviorId: string) => ReactNode;
}

interface WhyNotProps {
  candidates: CandidatesStage;
  selection: SelectionStage;
  others: OtherBehaviors | undefined;
}

export function WhyNot({ candidates, selection, others }: WhyNotProps): ReactNode {
  const id = useId();
  const [chosenId, setChosenId] = useState("");
  const unapplied = unappliedBehaviors(candidates, selection);
  const named = [...(others?.behaviors ?? []), ...unapplied.map(({ behavior }) => behavior)];
  const names = new Map(named.map((behavior) => [behavior.id, behavior.name]));
  for (const behavior of selection.selected) names.delete(behavior.id);
  if (names.size === 0) return null;
  const options = [...names]
    .map(([value, label]) => ({ value, label }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const traced = unapplied.find(({ behavior }) => behavior.id === chosenId);
  return (
    <>
      <div className="flex items-center gap-2">
        <label htmlFor={id} className="shrink-0 font-medium text-xs">
          Why not…?
        </label>
        <Select
          id={id}
          className="w-64 text-xs *:first:h-7"
          value={names.has(chosenId) ? chosenId : ""}
          onChange={setChosenId}
          options={[{ value: "", label: "Pick a behavior you expected" }, ...options]}
        />
      </div>
      {traced ? <Answer {...traced} /> : names.has(chosenId) && others?.answer(chosenId)}
    </>
  );
}
