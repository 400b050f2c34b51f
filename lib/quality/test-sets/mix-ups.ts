import { takesOver } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import type { Named } from "@/lib/domain/scenario-result";
import { joins, type Member } from "@/lib/engine";
import type { Suite } from "./gather";
import { runLeftOut } from "./left-out";
import { type Result, runTests } from "./run";

const HARMS = ["false_override", "missed_safeguard", "wrong_behavior"] as const;
const MOST_LISTED = 200;
const MESSAGES_SHOWN = 5;

/** One behavior takes messages that belong to another. */
export interface MixUp {
  taker: Named;
  /** Null for messages to which nothing should apply. */
  owner: Named | null;
  harm: (typeof HARMS)[number];
  /** How many of the owner's tests and left-out triggers it takes, and how many were tried. */
  tests: number;
  triggers: number;
  tried: number;
  messages: string[];
}

/** What is kept of a result, which holds every score. */
interface Trial extends Pick<Result, "test" | "taker"> {
  confidences: Map<string, number>;
}

function trialOf({ test, taker, turns }: Result): Trial {
  const weighed = [...(turns.at(-1)?.confidences ?? [])];
  return { test, taker, confidences: new Map(weighed.map(([{ id }, [best]]) => [id, best?.value ?? 0])) };
}

const trialsOn = perObject(() => new Map<string, Promise<Trial[]>>());

function leftOutTrials(suite: Suite): Promise<Trial[]> {
  const key = JSON.stringify([suite.serviceId, suite.similarity.modelId]);
  return cached(trialsOn(suite.snapshot), key, async () => (await runLeftOut(suite)).map(trialOf));
}

function harmOf(taker: Member, owner: Member | undefined): MixUp["harm"] {
  if (takesOver(taker.content) && !owner?.ref.safeguard) return "false_override";
  return owner?.ref.safeguard ? "missed_safeguard" : "wrong_behavior";
}

/**
 * By the local selector, on left-out triggers and on tests. The most harmful kind comes first. Within a kind, the
 * order is by how hard each of the two draws the other's messages, which one stray message moves less than a count.
 */
export async function findMixUps(suite: Suite): Promise<MixUp[]> {
  const { roster, results } = await runTests(suite);
  const fromTriggers = new Set(await leftOutTrials(suite));
  const byOwner = new Map<string, Trial[]>();
  for (const trial of [...results.filter(({ apart }) => !apart).map(trialOf), ...fromTriggers]) {
    const { expected, forbids } = trial.test;
    if (expected === null || forbids) continue;
    byOwner.set(expected, byOwner.get(expected) ?? []);
    byOwner.get(expected)?.push(trial);
  }
  const pull = (takerId: string, ownerId: string): number =>
    (byOwner.get(ownerId) ?? []).reduce(
      (sum, { confidences }) => sum + (confidences.get(takerId) ?? 0) ** 2,
      0,
    );
  const named = ({ id, ref }: Member): Named => ({ id, name: ref.name });

  const found = [...byOwner].flatMap(([ownerId, trials]) => {
    const owner = roster.memberById.get(ownerId);
    if (!owner && ownerId !== "") return [];
    return [...new Set(trials.map(({ taker }) => taker))].flatMap((takerId) => {
      const taker = roster.memberById.get(takerId ?? "");
      if (!taker || (owner && !takesOver(taker.content) && (joins(taker, owner) || joins(owner, taker))))
        return [];
      const taken = trials.filter((trial) => trial.taker === takerId);
      const triggers = taken.filter((trial) => fromTriggers.has(trial)).length;
      const mixUp: MixUp = {
        taker: named(taker),
        owner: owner ? named(owner) : null,
        harm: harmOf(taker, owner),
        tests: taken.length - triggers,
        triggers,
        tried: trials.length,
        messages: [...new Set(taken.map(({ test }) => test.text))].slice(0, MESSAGES_SHOWN),
      };
      return {
        mixUp,
        weight: taken.length + (owner ? pull(taker.id, ownerId) + pull(ownerId, taker.id) : 0),
      };
    });
  });
  return found
    .sort((a, b) => HARMS.indexOf(a.mixUp.harm) - HARMS.indexOf(b.mixUp.harm) || b.weight - a.weight)
    .slice(0, MOST_LISTED)
    .map(({ mixUp }) => mixUp);
}
