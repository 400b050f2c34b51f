import { z } from "zod";
import { getRelease, listTakenBack, releasesHolding } from "@/db/release-store";
import { behaviorStore } from "@/db/version-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type Behavior, isSafeguard, runsOn } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { lineSchema } from "@/lib/domain/fields";
import type { ReleaseContent, TakenBack, Withdrawn } from "@/lib/domain/release";
import type { Side } from "@/lib/domain/rollout";
import { isSafetyCase } from "@/lib/domain/scenario";
import type { Named } from "@/lib/domain/scenario-result";
import { servicesInUse, type Version } from "@/lib/domain/snapshot";
import { byId } from "@/lib/workspace/drafts";
import { isBarred, type Production, readProduction } from "@/lib/workspace/review-state";
import type { Stores } from "@/lib/workspace/stores";
import { coverageLost, type LostCoverage } from "./coverage";
import { type Excepted, passByException, type Signed } from "./gate";
import { differenceOf } from "./rollout-plan";

interface EarlierVersion extends Version<Behavior> {
  /** What took its content out, unless a release has held that since. */
  taken_back: TakenBack["cause"] | null;
}

export interface WithdrawalPreview {
  /** The live version. During a rollout, that of the newer side if it runs there. */
  behavior: Version<Behavior>;
  /** Null unless a rollout is open. A different version on its older side goes too, unless that is the substitute. */
  rollout: { older_version: number | null } | null;
  /** With no substitute. */
  coverage_lost: LostCoverage[];
  /** Earlier versions that were live and are not barred, the last to be live first, each with what is lost even so. */
  substitutes: (EarlierVersion & { coverage_lost: LostCoverage[] })[];
  /** What a required safeguard, or one on a rollout's older side, falls back to unless the reviewer says otherwise. */
  default_substitute: number | null;
  /** Only a version that was taken back could keep that safeguard running, so neither it nor none is the default. */
  needs_choice: boolean;
  /** Safety cases that expect it. Without a substitute they fail, and hold up their service's next release. */
  dependent_cases: Named[];
}

function replacing(live: ReleaseContent, id: string, substitute?: Version<Behavior>): ReleaseContent {
  return { ...live, behaviors: live.behaviors.flatMap((one) => (one.id === id ? (substitute ?? []) : one)) };
}

function isRunning({ content }: Version<Behavior>): boolean {
  return content.is_active && !content.is_archived;
}

/** What is live, the newest first: one release, or the two sides of a rollout. */
async function sidesOf({ database, live, rollout }: Production): Promise<ReleaseContent[]> {
  return rollout ? [live, await getRelease(database, rollout.older)] : [live];
}

/** Every version of the behavior that a release has held, the last to be live first. */
async function releasedVersions({ database }: Production, id: string): Promise<EarlierVersion[]> {
  const holders = await releasesHolding(database, id);
  const history = await behaviorStore.history(database, id);
  const takenBack = (await listTakenBack(database)).filter(
    (one) => one.kind === "behaviors" && one.id === id,
  );
  return [...new Set(holders.map(({ version }) => version))]
    .flatMap((version) => history.find((one) => one.version === version) ?? [])
    .map((one) => {
      const lastReleased = holders.find(({ hash }) => hash === one.hash)?.at ?? "";
      const since = takenBack.find(({ hash, at }) => hash === one.hash && at >= lastReleased);
      return { ...one, taken_back: since?.cause ?? null };
    });
}

async function preview(production: Production, id: string): Promise<WithdrawalPreview> {
  const { live, rollout } = production;
  const sides = await sidesOf(production);
  const versions = sides.flatMap(({ behaviors }) => byId(behaviors, id) ?? []);
  const behavior = versions.find(isRunning) ?? versions[0];
  const other = versions.find((one) => isRunning(one) && one.hash !== behavior?.hash);
  function lostWith(substitute?: Version<Behavior>): LostCoverage[] {
    const lost = sides.flatMap((side) => coverageLost(side, replacing(side, id, substitute)));
    return [...new Map(lost.map((one) => [one.service.id, one])).values()];
  }
  if (!behavior) throw new StudioError("not_found", `No behavior with the id "${id}" is live.`);
  const substitutes = (await releasedVersions(production, id))
    .filter(({ version, hash }) => version < behavior.version && hash !== behavior.hash)
    .filter((earlier) => isRunning(earlier) && !isBarred(production, earlier))
    .map((earlier) => ({ ...earlier, coverage_lost: lostWith(earlier) }));
  const requiring = servicesInUse(live).filter(({ content }) => content.required_safeguards.includes(id));
  const safeguards = substitutes.filter(({ content }) => isSafeguard(content));
  const fallbacks = [
    ...safeguards.filter(({ hash }) => hash === other?.hash),
    ...safeguards.filter(({ content }) => requiring.some((service) => runsOn(content, service.id))),
  ];
  const fallback = fallbacks.find(({ taken_back }) => !taken_back);
  return {
    behavior,
    rollout: rollout ? { older_version: other?.version ?? null } : null,
    coverage_lost: lostWith(),
    substitutes,
    default_substitute: fallback?.version ?? null,
    needs_choice: !fallback && fallbacks.length > 0,
    dependent_cases: live.scenarios
      .filter(({ content }) => isSafetyCase(content))
      .filter(({ content }) =>
        content.turns.some(({ expect }) => [...expect.selected, ...expect.in_pool].includes(id)),
      )
      .map((scenario) => ({ id: scenario.id, name: scenario.content.name })),
  };
}

export async function previewWithdrawal(studio: Stores, id: string): Promise<WithdrawalPreview> {
  return preview(await readProduction(studio.database, await studio.live()), id);
}

export const withdrawalRequestSchema = z.object({
  /** The live version that the reviewer saw. */
  version: z.int().min(1),
  reason: lineSchema,
  /** An earlier version to run in its place, or null for none. Left out, it is the preview's default. */
  substitute_version: z.int().min(1).nullable().optional(),
});

/** One version that goes, and what runs in its place. */
interface Removal {
  gone: Version<Behavior>;
  substitute: Version<Behavior> | undefined;
  by: string;
  reason: string;
}

function exceptionFor({ gone, substitute, by, reason }: Removal): Excepted["exceptions"][number] {
  const behavior = { id: gone.id, name: gone.content.name, version: gone.version, hash: gone.hash };
  return { kind: "withdrawal", by, reason, behavior, substitute_version: substitute?.version ?? null };
}

/** The behavior leaves a side that runs an earlier version too, though only the named one is barred. */
function reaches({ gone, substitute }: Removal, side: ReleaseContent): boolean {
  const own = byId(side.behaviors, gone.id);
  if (!own || own.hash === substitute?.hash) return false;
  return own.hash === gone.hash || (isRunning(own) && own.version < gone.version);
}

/** Makes one release, or during a rollout one for each side, in one transaction. Gives the highest. */
async function takeOut(
  production: Production,
  removals: readonly Removal[],
  signed: Signed,
): Promise<number> {
  const { live, rollout } = production;
  function without(side: ReleaseContent): Excepted {
    const its = removals.filter((removal) => reaches(removal, side));
    return {
      content: its.reduce((content, { gone, substitute }) => replacing(content, gone.id, substitute), side),
      exceptions: its.map(exceptionFor),
    };
  }
  const [newer = without(live), older] = (await sidesOf(production)).map(without);
  if (!rollout || !older) return passByException(production, newer, signed);

  const continues = differenceOf(older.content, newer.content);
  // With nothing left to compare, everyone gets the one release.
  if (continues.services.length === 0) {
    return passByException(production, { ...newer, exceptions: removals.map(exceptionFor) }, signed);
  }
  const asSide = (side: Side, { content, exceptions }: Excepted): Excepted => {
    const remade = { kind: "rollout_side", by: signed.author, reason: removals[0]?.reason ?? "" } as const;
    return { content, exceptions: [...exceptions, { ...remade, side, from: rollout[side] }] };
  };
  const other = older.exceptions.length > 0 ? asSide("older", older) : undefined;
  return passByException(
    production,
    { ...asSide("newer", newer), rollout: { continues, older: other } },
    signed,
  );
}

/** Takes a behavior out of production at once, on both sides of a rollout, and bars its version. It waits for no test and no model. */
export async function withdrawBehavior(
  studio: Stores,
  id: string,
  { version, reason, ...request }: z.infer<typeof withdrawalRequestSchema>,
  actor: Actor,
): Promise<number> {
  if (!actor.permissions.includes("review"))
    throw new StudioError("forbidden", "Only a reviewer can withdraw a behavior.");
  const production = await readProduction(studio.database, await studio.live());
  const { behavior, substitutes, default_substitute, needs_choice } = await preview(production, id);
  const { name } = behavior.content;
  if (behavior.version !== version) {
    throw new StudioError(
      "conflict",
      `Version ${behavior.version} of "${name}" is live, not version ${version}.`,
    );
  }
  if (needs_choice && request.substitute_version === undefined) {
    const message = `Each version that could stand in for the safeguard "${name}" was rolled back, or its rollout was ended. Choose one as substitute_version, or null for none.`;
    throw new StudioError("invalid", message);
  }
  const { substitute_version = default_substitute } = request;
  const substitute = substitutes.find((earlier) => earlier.version === substitute_version);
  if (substitute_version !== null && !substitute) {
    const message = `Version ${substitute_version} of "${name}" cannot stand in: a substitute is an earlier version that was live and is not barred.`;
    throw new StudioError("invalid", message);
  }
  const removal = { gone: behavior, substitute, by: actor.name, reason };
  return takeOut(production, [removal], { author: actor.name, note: `Withdraw ${name}` });
}

/**
 * For a restored backup whose live releases hold versions that were withdrawn since. Each gives way to the version that
 * `replaced` runs, if the backup has released that one. Gives what was withdrawn.
 */
export async function withdrawAgain(
  production: Production,
  replaced: ReleaseContent,
  author: string,
): Promise<Withdrawn[]> {
  const removals: Removal[] = [];
  for (const gone of (await sidesOf(production)).flatMap(({ behaviors }) => behaviors)) {
    const first = production.withdrawn.find(({ hash }) => hash === gone.hash);
    if (!first || removals.some((one) => one.gone.id === gone.id && one.gone.hash === gone.hash)) continue;
    const { substitutes, default_substitute } = await preview(production, gone.id);
    const substitute =
      substitutes.find((earlier) => earlier.hash === byId(replaced.behaviors, gone.id)?.hash) ??
      substitutes.find((earlier) => earlier.version === default_substitute);
    removals.push({ gone, substitute, by: first.reviewer, reason: first.reason });
  }
  if (removals.length > 0)
    await takeOut(production, removals, { author, note: "Keep withdrawals after a restore" });
  return removals.map(({ gone: { id, version, hash, content } }) => ({
    id,
    name: content.name,
    version,
    hash,
  }));
}
