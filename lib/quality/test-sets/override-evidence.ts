import { runsOn, takesOver } from "@/lib/domain/behavior";
import { rowsOf } from "@/lib/domain/matrix-rows";
import type { Named } from "@/lib/domain/scenario-result";
import { type Snapshot, servicesInUse } from "@/lib/domain/snapshot";
import { fold, scaleScore } from "@/lib/engine";
import type { StoresAnd } from "@/lib/workspace/stores";
import { openSuite, type Suite } from "./gather";
import { runLeftOut } from "./left-out";
import { type Outcome, outcomeOf, runTests } from "./run";

/** A trigger that scores under this against an override is not worth running. */
const LEAST_SCORE = 0.25;

/** How an override or a guard fares on one service. */
export interface OverrideEvidence {
  behavior: Named;
  service: Named;
  /** The tests that it should catch, but for its own triggers. */
  should_catch: number;
  misses: Outcome[];
  /** Tests, and left-out triggers of ordinary behaviors, that it takes over. */
  false_alarms: Outcome[];
}

async function evidenceOn(suite: Suite, ids: readonly string[]): Promise<OverrideEvidence[]> {
  const { roster, results } = await runTests(suite);
  const overrides = roster.members.filter(({ id }) => ids.includes(id));
  const ordinary = roster.members.filter((member) => !member.ref.safeguard && !takesOver(member.content));
  const texts = ordinary.flatMap(({ content }) => content.conversation_triggers);
  const groups = overrides.map(({ column }) => roster.triggers[column] ?? []);
  const scored = texts.length > 0 ? await suite.similarity.scoreGroups(groups, texts.map(fold)) : undefined;
  const least = overrides.some((member) => roster.aiming.includes(member))
    ? 0
    : scaleScore(LEAST_SCORE, roster.scale);
  const scores = scored ? rowsOf(scored.coverage, texts.length) : [];
  const near = new Set(texts.filter((_, row) => scores[row]?.some((score) => score >= least)));
  const owners = new Set(ordinary.map(({ id }) => id));
  const triggers = await runLeftOut(
    suite,
    ({ text, expected }) => near.has(text) && owners.has(expected ?? ""),
  );
  const { service } = roster;
  return overrides.map(({ id, ref }) => {
    const own = results.filter(({ test, apart }) => test.expected === id && !test.forbids && !apart);
    return {
      behavior: { id, name: ref.name },
      service: { id: service.id, name: service.content.name },
      should_catch: own.length,
      misses: own.filter(({ right }) => !right).map(outcomeOf),
      false_alarms: [...results, ...triggers].filter(({ taker }) => taker === id).map(outcomeOf),
    };
  });
}

/** For those of these behaviors that take over a turn, on each service where they would run. */
export async function overrideEvidence(
  studio: StoresAnd<"models">,
  proposed: Snapshot,
  behaviorIds: readonly string[],
): Promise<OverrideEvidence[]> {
  const overrides = proposed.behaviors.filter(
    (item) => behaviorIds.includes(item.id) && takesOver(item.content),
  );
  const evidence: OverrideEvidence[] = [];
  for (const service of servicesInUse(proposed)) {
    const ids = overrides.filter(({ content }) => runsOn(content, service.id)).map(({ id }) => id);
    if (ids.length > 0)
      evidence.push(...(await evidenceOn(await openSuite(studio, service.id, proposed), ids)));
  }
  return evidence;
}
