import { type Behavior, runsOn } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import type { Target } from "@/lib/engine";
import { modelScale, scaleScore } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import type { OverlapMatrix } from "@/lib/models/worker/overlap-work";
import { hundredths } from "./overlap";

const REPORTING_THRESHOLD = 0.55;

/** A map's memory grows with the square of this. */
const MOST_BEHAVIORS = 2_500;

export interface MeasuredService extends OverlapMatrix {
  /** In the order of the matrix's rows. */
  behaviors: Item<Behavior>[];
}

/** The score from which a pair is reported, for this embedding model. */
export async function reportingThreshold({ bulk }: SimilarityService): Promise<number> {
  return hundredths(scaleScore(REPORTING_THRESHOLD, await modelScale(bulk)));
}

/** Those that run on the service and have triggers that are matched by meaning. */
export function comparedBehaviors({ snapshot, serviceId }: Target): Item<Behavior>[] {
  if (!snapshot.services.some(({ id }) => id === serviceId)) {
    throw new StudioError("not_found", `There is no service with the id "${serviceId}".`);
  }
  return snapshot.behaviors.filter(
    ({ content }) => runsOn(content, serviceId) && content.conversation_triggers.length > 0,
  );
}

export function triggersOf({ content }: Item<Behavior>): string[] {
  return content.conversation_triggers;
}

async function measure(target: Target, similarity: SimilarityService): Promise<MeasuredService> {
  const behaviors = comparedBehaviors(target);
  if (behaviors.length > MOST_BEHAVIORS) {
    const [count, most] = [behaviors.length, MOST_BEHAVIORS].map((number) => number.toLocaleString("en"));
    const message = `This service has ${count} behaviors with triggers, and overlap is measured for at most ${most}. Split it into several services.`;
    throw new StudioError("too_large", message);
  }
  return { behaviors, ...(await similarity.overlapMatrix(behaviors.map(triggersOf))) };
}

const measuredOn = perObject(() => new Map<string, Promise<MeasuredService>>());

/** Requests for the same snapshot share one measurement, unless it fails. */
export function measureService(target: Target, similarity: SimilarityService): Promise<MeasuredService> {
  const key = JSON.stringify([target.serviceId, similarity.bulk.modelId]);
  return cached(measuredOn(target.snapshot), key, () => measure(target, similarity));
}
