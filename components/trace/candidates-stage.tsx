import type { ReactElement, ReactNode } from "react";
import { SettingsLink } from "@/components/accounts/settings-link";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/domain/display";
import type { Candidate, CandidatesStage, Miss } from "@/lib/domain/trace";
import { Memories, TurnReadings } from "./readings";
import { ScoreLegend } from "./score-bar";
import { ScoreRow } from "./score-row";
import { Fold, Stage } from "./stage";
import { ADMISSION_NAMES, describeAdmission, describeMiss, MISS_NAMES } from "./wording";

/** The rest of a large pool is folded away, to keep the verdicts in view. */
const LEADING_CANDIDATES = 3;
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

/** A rule kept it out, whatever it scored. */
function isBarred({ dropped }: Miss): boolean {
  return dropped !== "below_floor" && dropped !== "pool_full";
}

/** But for the rule, it would have been the leading candidate. */
function wouldHaveLed({ score, floor, hits, dropped }: Miss, pool: readonly Candidate[]): boolean {
  return score >= Math.max(floor, ...pool.map((one) => one.score)) || hits.length > 0 || dropped === "loop";
}

function Misses({ misses }: { misses: readonly Miss[] }): ReactNode {
  if (misses.length === 0) return null;
  return (
    <ol aria-label="Not candidates">
      {misses.map((miss) => (
        <ScoreRow
          key={miss.behavior.id}
          scored={miss}
          label={MISS_NAMES[miss.dropped]}
          explanation={describeMiss(miss)}
          barred={isBarred(miss)}
        />
      ))}
    </ol>
  );
}

interface CandidatesProps {
  stage: CandidatesStage;
  /** Ids of the behaviors that applied, which are never folded away. */
  applied: readonly string[];
}

export function Candidates({ stage, applied }: CandidatesProps): ReactElement {
  const { pool, misses, scored, stale_thresholds, embedding_model, uncovered_language } = stage;
  const barred = misses.filter(isBarred);
  const near = misses.filter((miss) => !isBarred(miss) && miss.evidence.length > 0).slice(0, NEAR_MISSES);
  const leading = pool.filter(
    ({ behavior }, rank) => rank < LEADING_CANDIDATES || applied.includes(behavior.id),
  );
  const rest = pool.filter((candidate) => !leading.includes(candidate));
  const notable = barred.filter((miss) => wouldHaveLed(miss, pool)).slice(0, LEADING_CANDIDATES);
  const shown = notable.length === 0 && pool.length === 0 ? near : notable;
  const folded = [...barred, ...near].filter((miss) => !shown.includes(miss));
  return (
    <Stage
      name="candidates"
      ms={stage.ms}
      note={`${pool.length} of ${counted(scored, "behavior")}, each with its nearest trigger`}
    >
      {stale_thresholds && (
        <Notice tone="warning" title="Some thresholds are stale">
          They were set for another embedding model, so automatic ones for {embedding_model} stood in.
        </Notice>
      )}
      {uncovered_language && (
        <Notice tone="warning" title={`This message seems to be in ${uncovered_language}`}>
          The embedding model reads only English, so these scores mean little. Safeguards go to the chat
          model, or are unsure. <SettingsLink className="underline">Choose a multilingual model</SettingsLink>
        </Notice>
      )}
      <div>
        {pool.length === 0 && (
          <p className="mb-1 text-muted">
            {scored === 0
              ? "This service has no active behavior with triggers."
              : "No behavior became a candidate."}
          </p>
        )}
        <Pool candidates={leading} />
        <Misses misses={shown} />
        <Fold label={`${rest.length > 0 ? `${rest.length} more, near` : "Near"} misses, and what was read`}>
          <div className="pl-4.5">
            <Pool candidates={rest} />
            <Misses misses={folded} />
            <TurnReadings {...stage} />
            <Memories memories={stage.memories} />
            <ScoreLegend />
            <p className="text-faint text-xs">Scored for closeness in meaning by {embedding_model}</p>
          </div>
        </Fold>
      </div>
    </Stage>
  );
}
