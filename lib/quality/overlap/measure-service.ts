import { type Behavior, isProtected, runsOn } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import { modelScale, scaleScore, type Target } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import type { OverlapMatrix } from "@/lib/models/worker/overlap-work";
import { type OnProgress, type SharedWork, shared } from "@/lib/workspace/jobs";
import { hundredths } from "./overlap";

const REPORTING_THRESHOLD = 0.55;

/** A map's memory grows with the square of this. */
const MOST_BEHAVIORS = 2_500;

/** Someone who waits for a large map is shown one of this many behaviors first, the protected ones ahead. */
const FIRST_PART = 100;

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

/** The ids in each service's last map. The worker copies their pairs, so they cost next to nothing. */
const mappedBy = perObject(() => new Map<string, ReadonlySet<string>>());

async function measure(
  target: Target,
  similarity: SimilarityService,
  onProgress?: OnProgress<MeasuredService>,
): Promise<MeasuredService> {
  const behaviors = comparedBehaviors(target);
  if (behaviors.length > MOST_BEHAVIORS) {
    const [count, most] = [behaviors.length, MOST_BEHAVIORS].map((number) => number.toLocaleString("en"));
    const message = `This service has ${count} behaviors with triggers, and overlap is measured for at most ${most}. Split it into several services.`;
    throw new StudioError("too_large", message);
  }
  const mapOf = async (some: Item<Behavior>[]): Promise<MeasuredService> => ({
    behaviors: some,
    ...(await similarity.overlapMatrix(some.map(triggersOf))),
  });
  const mapped = mappedBy(similarity).get(target.serviceId);
  const fresh = behaviors
    .filter(({ id }) => !mapped?.has(id))
    .sort((a, b) => Number(isProtected(b.content)) - Number(isProtected(a.content)));
  for (let count = FIRST_PART; onProgress && 1.5 * count < fresh.length; count *= 3) {
    const later = new Set(fresh.slice(count));
    const part = await mapOf(behaviors.filter((one) => !later.has(one)));
    onProgress({ step: "overlaps", done: part.behaviors.length, total: behaviors.length }, () => part);
  }
  const whole = await mapOf(behaviors);
  mappedBy(similarity).set(target.serviceId, new Set(behaviors.map(({ id }) => id)));
  return whole;
}

const measuredOn = perObject(() => new Map<string, SharedWork<MeasuredService>>());

/** Requests for the same snapshot share one measurement, unless it fails. */
export function measureService(
  target: Target,
  similarity: SimilarityService,
  onProgress?: OnProgress<MeasuredService>,
): Promise<MeasuredService> {
  const key = JSON.stringify([target.serviceId, similarity.bulk.modelId]);
  const start = (): SharedWork<MeasuredService> =>
    shared((report) => measure(target, similarity, onProgress && report));
  return cached(measuredOn(target.snapshot), key, start).follow(onProgress);
}

/** `view` of the whole service, and meanwhile of each part that is measured. */
export async function viewOfService<View>(
  target: Target,
  similarity: SimilarityService,
  view: (measured: MeasuredService) => Promise<View>,
  onProgress?: OnProgress<View>,
): Promise<View> {
  const onPart: OnProgress<MeasuredService> = (progress, part) =>
    onProgress?.(progress, part && (async () => view(await part())));
  return view(await measureService(target, similarity, onProgress && onPart));
}
