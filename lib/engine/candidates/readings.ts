import { perObject } from "@/lib/domain/cache";
import { round } from "@/lib/domain/display";
import type { Label } from "@/lib/domain/service";
import type { Reading } from "@/lib/domain/trace";
import type { PhraseGroups, Similarity } from "../ports";
import { TUNING } from "../tuning";
import { scaleScore } from "./model-scale";

const examplesOf = perObject(
  (labels: readonly Label[]): PhraseGroups => labels.map((label) => label.examples),
);

/** The caller's word for an intent or an emotion tier, or else the label whose examples best cover the message. */
export async function readLabel(
  given: string | undefined,
  labels: readonly Label[],
  { texts, scale }: { texts: readonly string[]; scale: number },
  similarity: Similarity,
): Promise<Reading> {
  if (given !== undefined) return { source: "caller", value: given };
  const groups = examplesOf(labels);
  if (groups.every((group) => group.length === 0)) return { source: "unknown", value: null };

  const { coverage, nearest } = await similarity.scoreGroups(groups, texts);
  const best = coverage.reduce((top, score, cell) => (score > (coverage[top] ?? 0) ? cell : top), 0);
  const [label, score] = [labels[best % labels.length], round(coverage[best] ?? 0)];
  const example = label?.examples[nearest[best] ?? 0];
  return label && example && score >= scaleScore(TUNING.score.label, scale)
    ? { source: "inferred", value: label.name, example, score }
    : { source: "unknown", value: null };
}
