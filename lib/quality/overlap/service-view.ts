import { isProtected } from "@/lib/domain/behavior";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { SimilarityService } from "@/lib/models/start-similarity";
import type { OnProgress } from "@/lib/workspace/jobs";
import { type OverlapTarget, rulingFinder } from "./describe-pair";
import { describePairs, ruledPairs } from "./find-overlaps";
import { type MeasuredService, reportingThreshold, viewOfService } from "./measure-service";

export interface ServiceName {
  id: string;
  name: string;
}

export function serviceNames({ services }: Snapshot): ServiceName[] {
  return services
    .filter(({ content }) => !content.is_archived)
    .map(({ id, content }) => ({ id, name: content.name }));
}

export interface OverlapMap {
  /** Alike ones are together. */
  behaviors: { id: string; name: string; protected: boolean }[];
  /** Base64, a byte of hundredths for each cell under the diagonal, row by row. */
  scores: string;
  /** Pairs of ids. */
  settled: [string, string][];
  threshold: number;
}

export function overlapMap(
  target: OverlapTarget,
  similarity: SimilarityService,
  onProgress?: OnProgress<OverlapMap>,
): Promise<OverlapMap> {
  return viewOfService(target, similarity, (measured) => mapOf(measured, target, similarity), onProgress);
}

async function mapOf(
  measured: MeasuredService,
  target: OverlapTarget,
  similarity: SimilarityService,
): Promise<OverlapMap> {
  const { behaviors, scores, order } = measured;
  const triangle = Buffer.alloc((order.length * (order.length - 1)) / 2);
  let cell = 0;
  order.forEach((row, place) => {
    for (const column of order.slice(0, place)) {
      triangle[cell++] = Math.round(100 * (scores[row * order.length + column] ?? 0));
    }
  });
  const ruled = await describePairs(ruledPairs(measured, target), rulingFinder(target));
  return {
    behaviors: order
      .flatMap((row) => behaviors[row] ?? [])
      .map(({ id, content }) => ({ id, name: content.name, protected: isProtected(content) })),
    scores: triangle.toString("base64"),
    settled: ruled.filter(({ settled }) => settled).map(({ a, b }) => [a.id, b.id]),
    threshold: await reportingThreshold(similarity),
  };
}
