import type { Behavior } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { rowsOf } from "@/lib/domain/matrix-rows";
import type { Item } from "@/lib/domain/snapshot";
import type { Similarity } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { describePair, type OverlapTarget, rulingFinder } from "./describe-pair";
import { comparedBehaviors, triggersOf } from "./measure-service";
import { closeCosine, hundredths, type Overlap } from "./overlap";
import { type Suggestion, suggestFix } from "./suggest-fix";
import { type Ranking, whoWins } from "./who-wins";

/** The grid holds each side's triggers that come nearest to the other side, up to this many. */
const GRID_SIZE = 12;

export interface TriggerGrid {
  /** `a`'s triggers and `b`'s, nearest first. */
  rows: string[];
  columns: string[];
  cosines: number[][];
}

export interface PairDetail {
  a: Item<Behavior>;
  b: Item<Behavior>;
  overlap: Overlap;
  grid: TriggerGrid;
  ranking: Ranking;
  /** Why the rule was recorded, if there is one. */
  reason: string;
  /** A message that fits both, to try on the pair. */
  sample: string;
  /** Null for a pair that needs nothing. */
  suggestion: Suggestion | null;
}

function gridOf(rows: string[], columns: string[], cosines: Float32Array): TriggerGrid {
  const at = (row: number, column: number): number => cosines[row * columns.length + column] ?? 0;
  const nearestFirst = (best: number[]): number[] =>
    [...best.keys()].sort((one, other) => (best[other] ?? 0) - (best[one] ?? 0)).slice(0, GRID_SIZE);
  const shownRows = nearestFirst(
    rows.map((_, row) => Math.max(...columns.map((_, column) => at(row, column)))),
  );
  const shownColumns = nearestFirst(
    columns.map((_, column) => Math.max(...rows.map((_, row) => at(row, column)))),
  );
  return {
    rows: shownRows.flatMap((row) => rows[row] ?? []),
    columns: shownColumns.flatMap((column) => columns[column] ?? []),
    cosines: shownRows.map((row) => shownColumns.map((column) => hundredths(Math.max(0, at(row, column))))),
  };
}

/** Of the pair's own examples and closest triggers, the one that its weaker side scores highest. */
async function sampleMessage(
  a: Item<Behavior>,
  b: Item<Behavior>,
  { rows, columns }: TriggerGrid,
  similarity: Similarity,
): Promise<string> {
  const examples = [a, b].flatMap(({ content }) => content.examples.slice(0, GRID_SIZE));
  const messages = [...examples, ...rows, ...columns];
  await similarity.embedPhrases(messages);
  const { coverage } = await similarity.scoreGroups([triggersOf(a), triggersOf(b)], messages);
  const weaker = rowsOf(coverage, messages.length).map((scores) => Math.min(...scores));
  return messages[weaker.indexOf(Math.max(...weaker))] ?? "";
}

export interface PairRequest {
  a: string;
  b: string;
  /** The score from which the pair needs a fix. */
  threshold: number;
}

export async function pairDetail(
  target: OverlapTarget,
  { threshold, ...ids }: PairRequest,
  similarity: SimilarityService,
): Promise<PairDetail> {
  const behaviors = comparedBehaviors(target);
  const [a, b] = [ids.a, ids.b].map((wanted) => behaviors.find(({ id }) => id === wanted));
  const [measured] = a && b && a !== b ? await similarity.overlapRow(triggersOf(b), [triggersOf(a)]) : [];
  if (!a || !b || !measured) {
    throw new StudioError("not_found", "These are not two active behaviors with triggers on this service.");
  }

  const ruling = rulingFinder(target)(a.id, b.id);
  const overlap = describePair(a, b, measured, ruling);
  const grid = gridOf(
    triggersOf(a),
    triggersOf(b),
    await similarity.bulk.cosines(triggersOf(a), triggersOf(b)),
  );
  const ranking = whoWins(a.content, b.content, overlap);
  const closePairs = grid.cosines.flat().filter((cosine) => cosine >= closeCosine(threshold)).length;
  const fits = await similarity.bulk.leaveOneOut([triggersOf(a), triggersOf(b)]);
  const fit = { a: fits[measured.row] ?? 0, b: fits[triggersOf(a).length + measured.column] ?? 0 };
  const needsFix = !overlap.settled && overlap.score >= threshold;
  const suggestion = needsFix
    ? suggestFix({ a: a.content, b: b.content, overlap, ranking, closePairs, fit })
    : null;
  const sample = await sampleMessage(a, b, grid, similarity.bulk);
  return { a, b, overlap, grid, ranking, reason: ruling.rule?.reason ?? "", suggestion, sample };
}
