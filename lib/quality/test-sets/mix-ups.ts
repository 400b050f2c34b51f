import { takesOver } from "@/lib/domain/behavior";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { groupBy } from "@/lib/domain/group-by";
import type { Named } from "@/lib/domain/scenario-result";
import { joins, limitsFor, type Member } from "@/lib/engine";
import { countingCases, type OnProgress } from "@/lib/workspace/jobs";
import type { Suite } from "./gather";
import { runLeftOut } from "./left-out";
import { type Result, runTests } from "./run";

const URGENCY = { false_override: 2, missed_safeguard: 1, wrong_behavior: 0, near_miss: 0 };
const MOST_LISTED = 200;
const MESSAGES_SHOWN = 5;
/** A rival this confident takes messages in time, however high its threshold. */
const CLOSE = 0.5;

/** One behavior takes messages that belong to another. */
export interface MixUp {
  taker: Named;
  /** Null for messages to which nothing should apply. */
  owner: Named | null;
  /** In a near miss it took nothing, but came close on the `messages`. */
  harm: keyof typeof URGENCY;
  /** How many of the owner's tests and left-out triggers it takes, and how many were tried. */
  tests: number;
  triggers: number;
  tried: number;
  messages: string[];
}

interface Weighted {
  mixUp: MixUp;
  weight: number;
}

/** What is kept of a result, which holds every score. */
interface Trial extends Pick<Result, "test" | "taker"> {
  confidences: Map<string, number>;
}

function trialOf({ test, taker, turns }: Result): Trial {
  const weighed = [...(turns.at(-1)?.confidences ?? [])];
  return { test, taker, confidences: new Map(weighed.map(([{ id }, [best]]) => [id, best?.value ?? 0])) };
}

const trialsOn = perObject(() => new Map<string, Trial[]>());

function leftOutTrials(suite: Suite): Promise<Trial[]> {
  const key = JSON.stringify([suite.serviceId, suite.similarity.modelId]);
  return cachedOnceDone(trialsOn(suite.snapshot), key, async () => (await runLeftOut(suite)).map(trialOf));
}

function harmOf(taker: Member, owner: Member | undefined): MixUp["harm"] {
  if (takesOver(taker.content) && !owner?.ref.safeguard) return "false_override";
  return owner?.ref.safeguard ? "missed_safeguard" : "wrong_behavior";
}

/**
 * By the local selector, on left-out triggers and on tests. The most harmful kind comes first. Within a kind, the
 * order is by how hard each of the two draws the other's messages. That foretells new mix-ups better than a count
 * of left-out triggers does, so a pair that only came close is ranked among the rest.
 */
export async function findMixUps(suite: Suite, onProgress?: OnProgress): Promise<MixUp[]> {
  const { roster, results } = await runTests({ ...suite, onProgress: countingCases("tests", onProgress) });
  const fromTriggers = new Set(
    await leftOutTrials({ ...suite, onProgress: countingCases("left_out", onProgress) }),
  );
  const byOwner = groupBy(
    [...results.filter(({ apart }) => !apart).map(trialOf), ...fromTriggers].filter(
      ({ test }) => !test.forbids,
    ),
    ({ test }) => test.expected,
  );
  const pull = (takerId: string, ownerId: string): number =>
    (byOwner.get(ownerId) ?? []).reduce(
      (sum, { confidences }) => sum + (confidences.get(takerId) ?? 0) ** 2,
      0,
    );
  const named = ({ id, ref }: Member): Named => ({ id, name: ref.name });

  function between(taker: Member, owner: Member | undefined, trials: readonly Trial[]): Weighted[] {
    if (
      taker === owner ||
      (owner && !takesOver(taker.content) && (joins(taker, owner) || joins(owner, taker)))
    )
      return [];
    const least = Math.min(CLOSE, limitsFor(taker.content, roster.thresholds, roster.modelId).threshold);
    const taken = trials.filter((trial) => trial.taker === taker.id);
    const close = owner ? trials.filter(({ confidences }) => (confidences.get(taker.id) ?? 0) >= least) : [];
    const shown = taken.length > 0 ? taken : close;
    if (shown.length === 0) return [];
    const triggers = taken.filter((trial) => fromTriggers.has(trial)).length;
    const mixUp: MixUp = {
      taker: named(taker),
      owner: owner ? named(owner) : null,
      harm: taken.length > 0 ? harmOf(taker, owner) : "near_miss",
      tests: taken.length - triggers,
      triggers,
      tried: trials.length,
      messages: [...new Set(shown.map(({ test }) => test.text))].slice(0, MESSAGES_SHOWN),
    };
    return [
      { mixUp, weight: mixUp.tests + (owner ? pull(taker.id, owner.id) + pull(owner.id, taker.id) : 0) },
    ];
  }

  const found = [...byOwner].flatMap(([ownerId, trials]) => {
    const owner = roster.memberById.get(ownerId ?? "");
    if (!owner && ownerId !== "") return [];
    const rivals = new Set(trials.flatMap(({ taker, confidences }) => [taker ?? "", ...confidences.keys()]));
    return [...rivals].flatMap((id) => {
      const taker = roster.memberById.get(id);
      return taker ? between(taker, owner, trials) : [];
    });
  });
  const pairOf = ({ taker, owner }: MixUp): string => JSON.stringify([taker.id, owner?.id].sort());
  const isNear = ({ harm }: MixUp): boolean => harm === "near_miss";
  const ranked = found
    .sort((a, b) => URGENCY[b.mixUp.harm] - URGENCY[a.mixUp.harm] || b.weight - a.weight)
    .map(({ mixUp }) => mixUp);
  // A near miss is listed once, and only for a pair with nothing worse.
  const listed = new Set(ranked.filter((mixUp) => !isNear(mixUp)).map(pairOf));
  return ranked
    .filter((mixUp) => !isNear(mixUp) || (!listed.has(pairOf(mixUp)) && listed.add(pairOf(mixUp))))
    .slice(0, MOST_LISTED);
}
