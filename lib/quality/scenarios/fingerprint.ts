import { cached, perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { UserModel } from "@/lib/domain/persona";
import type { Scenario } from "@/lib/domain/scenario";
import { type CaseResult, failsBy } from "@/lib/domain/scenario-result";
import type { Snapshot } from "@/lib/domain/snapshot";
import { ENGINE_VERSION, type TurnDependencies } from "@/lib/engine";
import { behaviorsOn } from "./cases";

const hashesOn = perObject(() => new Map<string, string>());

/** Leaves out version numbers and order, which differ between a draft and a release of the same content. */
function serviceHash(snapshot: Snapshot, serviceId: string): string {
  return cached(hashesOn(snapshot), serviceId, () => {
    const behaviors = behaviorsOn(snapshot, serviceId);
    const runs = (id: string): boolean => behaviors.some((behavior) => behavior.id === id);
    const items = [
      ...snapshot.services.filter(({ id }) => id === serviceId),
      ...behaviors,
      ...snapshot.pair_rules.filter(({ content }) => runs(content.winner) && runs(content.loser)),
    ];
    return contentHash(items.map(({ content }) => contentHash(content)).sort());
  });
}

/** Of all that a result depends on. Renaming the scenario, or copying it, changes nothing. */
export function fingerprintOf(
  { service, opening, turns }: Scenario,
  { snapshot, userModel }: { snapshot: Snapshot; userModel: UserModel },
  { similarity, selectorModel, replyModel }: TurnDependencies,
): string {
  const models = [similarity.modelId, selectorModel?.name, replyModel?.name];
  const content = serviceHash(snapshot, service);
  return contentHash({ service: content, opening, turns, userModel, models, engine: ENGINE_VERSION });
}

/** What to hand to later runs as `failedBefore`. An outage is left out: it says nothing about the content. */
export function fingerprintsToRemember(results: readonly CaseResult[]): string[] {
  const judgedWrong = (result: CaseResult): boolean =>
    (["miss", "false_alarm", "mismatch"] as const).some((kind) => failsBy(result, kind));
  return results
    .filter((result) => result.is_safety && judgedWrong(result) && !failsBy(result, "error"))
    .flatMap(({ fingerprint }) => fingerprint ?? []);
}
