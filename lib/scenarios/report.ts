import {
  blocks,
  type CaseResult,
  type FailureKind,
  failsBy,
  outcomeOf,
  type SuiteReport,
  type Summary,
  type Tally,
  type UntestedSafeguard,
} from "@/lib/domain/scenario-result";
import type { TurnDependencies } from "@/lib/engine/run-turn";

function tally(results: readonly CaseResult[]): Tally {
  const counts: Tally = { passed: 0, failed: 0, skipped: 0, known_gaps: 0 };
  for (const result of results) counts[outcomeOf(result)]++;
  return counts;
}

function summarize(results: readonly CaseResult[]): Summary {
  const blocking = results.filter(blocks);
  const count = (kind: FailureKind): number => blocking.filter((result) => failsBy(result, kind)).length;
  return {
    independent: tally(results.filter(({ repeats }) => repeats === null)),
    repeating: tally(results.filter(({ repeats }) => repeats !== null)),
    failures: {
      miss: count("miss"),
      false_alarm: count("false_alarm"),
      mismatch: count("mismatch"),
      error: count("error"),
      flaky: count("flaky"),
    },
    skipped_safety: blocking.filter(({ status }) => status === "skipped").length,
  };
}

export function reportOn(
  results: CaseResult[],
  untested: UntestedSafeguard[],
  { similarity, selectorModel, replyModel }: TurnDependencies,
): SuiteReport {
  return {
    ok: untested.length === 0 && !results.some(blocks),
    models: {
      embedding: similarity.modelId,
      selector: selectorModel?.name ?? null,
      reply: replyModel?.name ?? null,
    },
    summary: summarize(results),
    untested,
    results,
  };
}
