import { type ReactElement, type ReactNode, useId, useState } from "react";
import { Select } from "@/components/ui/select";
import type { CandidatesStage, SelectionStage } from "@/lib/domain/trace";
import { ScoreBar } from "./score-bar";
import { EvidenceTable } from "./score-row";
import { BehaviorLink } from "./stage";
import { type Unapplied, unappliedBehaviors } from "./unapplied";
import { counted, formatScore } from "./wording";

function Answer({ behavior, stage, why, scored }: Unapplied): ReactElement {
  return (
    <section
      aria-label={`Why not ${behavior.name}`}
      className="flex flex-col gap-2 rounded-lg border bg-canvas p-3"
    >
      <div className="flex items-center justify-between gap-2">
        <BehaviorLink behavior={behavior} />
        <span className="shrink-0 text-muted text-xs">{stage}</span>
      </div>
      <p className="wrap-anywhere">{why}</p>
      {scored && (
        <div className="flex items-center gap-3">
          <ScoreBar
            score={scored.score}
            floor={scored.floor}
            threshold={scored.threshold}
            stop={behavior.stop}
          />
          <span className="shrink-0 text-faint text-xs">
            Floor {formatScore(scored.floor)}, threshold {formatScore(scored.threshold)}
          </span>
        </div>
      )}
      {scored && scored.evidence.length > 0 && <EvidenceTable evidence={scored.evidence} />}
    </section>
  );
}

interface WhyNotProps {
  candidates: CandidatesStage;
  selection: SelectionStage;
}

export function WhyNot({ candidates, selection }: WhyNotProps): ReactNode {
  const id = useId();
  const [chosenId, setChosenId] = useState("");
  const unapplied = unappliedBehaviors(candidates, selection);
  if (unapplied.length === 0) return null;
  const chosen = unapplied.find(({ behavior }) => behavior.id === chosenId);
  const unlisted = candidates.scored - candidates.pool.length - candidates.misses.length;
  return (
    <>
      <div className="flex items-center gap-2">
        <label htmlFor={id} className="shrink-0 font-medium text-xs">
          Why not…?
        </label>
        <Select
          id={id}
          className="w-64"
          value={chosen ? chosenId : ""}
          onChange={setChosenId}
          options={[
            { value: "", label: "Pick a behavior you expected" },
            ...unapplied.map(({ behavior }) => ({ value: behavior.id, label: behavior.name })),
          ]}
        />
      </div>
      {unlisted > 0 && (
        <p className="text-faint text-xs">
          Not listed: {counted(unlisted, "behavior")} with still lower scores.
        </p>
      )}
      {chosen && <Answer {...chosen} />}
    </>
  );
}
