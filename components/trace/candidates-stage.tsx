import type { ReactElement } from "react";
import { Notice } from "@/components/ui/notice";
import type { Candidate, CandidatesStage, Miss } from "@/lib/domain/trace";
import { ScoreLegend } from "./score-bar";
import { ScoreRow } from "./score-row";
import { Fold, Stage } from "./stage";
import { ADMISSION_NAMES, counted, describeAdmission, describeMiss, formatScore } from "./wording";

/** The rest of a large pool is folded away, to keep the verdicts in view. */
const LEADING_CANDIDATES = 4;
const NEAR_MISSES = 3;

function Pool({ candidates }: { candidates: readonly Candidate[] }): ReactElement {
  return (
    <ol>
      {candidates.map((candidate) => (
        <ScoreRow
          key={candidate.behavior.id}
          scored={candidate}
          label={ADMISSION_NAMES[candidate.admitted_by]}
          explanation={describeAdmission(candidate)}
        />
      ))}
    </ol>
  );
}

function NearMisses({ misses, open }: { misses: readonly Miss[]; open: boolean }): ReactElement {
  const preview = misses.map(({ behavior, score }) => `${behavior.name} ${formatScore(score)}`).join(", ");
  const label = (
    <>
      Near misses <span className="ml-1 font-normal text-faint">{preview}</span>
    </>
  );
  return (
    <Fold label={label} open={open}>
      <ol aria-label="Near misses">
        {misses.map((miss) => (
          <ScoreRow
            key={miss.behavior.id}
            scored={miss}
            label={miss.dropped === "below_floor" ? "Under floor" : "Pool full"}
            explanation={describeMiss(miss)}
          />
        ))}
      </ol>
    </Fold>
  );
}

interface CandidatesProps {
  stage: CandidatesStage;
  /** Ids of the behaviors that applied, which are never folded away. */
  applied: readonly string[];
}

export function Candidates({ stage, applied }: CandidatesProps): ReactElement {
  const { pool, misses, scored, stale_thresholds, embedding_model } = stage;
  const leading = pool.filter(
    ({ behavior }, rank) => rank < LEADING_CANDIDATES || applied.includes(behavior.id),
  );
  const rest = pool.filter((candidate) => !leading.includes(candidate));
  return (
    <Stage
      name="candidates"
      note={`${pool.length} of ${counted(scored, "behavior")}, by closeness in meaning`}
    >
      {stale_thresholds && (
        <Notice tone="warning" title="Some thresholds are stale">
          They were set for another embedding model, so automatic ones for {embedding_model} stood in.
        </Notice>
      )}
      <div>
        {pool.length === 0 && (
          <p className="mb-1 text-muted">
            {scored === 0
              ? "This service has no active behavior with triggers."
              : "No behavior reached its floor."}
          </p>
        )}
        <Pool candidates={leading} />
        {rest.length > 0 && (
          <Fold label={counted(rest.length, "more candidate")}>
            <Pool candidates={rest} />
          </Fold>
        )}
        {misses.length > 0 && <NearMisses misses={misses.slice(0, NEAR_MISSES)} open={pool.length === 0} />}
      </div>
      {scored > 0 && <ScoreLegend />}
    </Stage>
  );
}
