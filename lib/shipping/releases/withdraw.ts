import { z } from "zod";
import { releasesHolding } from "@/db/release-store";
import { behaviorStore } from "@/db/version-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type Behavior, isSafeguard, runsOn } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { lineSchema } from "@/lib/domain/fields";
import type { ReleaseContent, ReleaseException, Withdrawn } from "@/lib/domain/release";
import type { Named } from "@/lib/domain/scenario-result";
import { servicesInUse, type Version } from "@/lib/domain/snapshot";
import { byId } from "@/lib/workspace/drafts";
import { isBarred, type Production, readProduction } from "@/lib/workspace/review-state";
import type { Studio } from "@/lib/workspace/studio";
import { coverageLost, type LostCoverage } from "./coverage";
import { passByException } from "./gate";

export interface WithdrawalPreview {
  /** The live version. */
  behavior: Version<Behavior>;
  /** With no substitute. */
  coverage_lost: LostCoverage[];
  /** Earlier versions that were live and are not barred, newest first, each with what is lost even so. */
  substitutes: (Version<Behavior> & { coverage_lost: LostCoverage[] })[];
  /** What a required safeguard falls back to unless the reviewer says otherwise. */
  default_substitute: number | null;
  /** Safety cases that expect it. Without a substitute they fail, and hold up their service's next release. */
  dependent_cases: Named[];
}

function replacing(live: ReleaseContent, id: string, substitute?: Version<Behavior>): ReleaseContent {
  return { ...live, behaviors: live.behaviors.flatMap((one) => (one.id === id ? (substitute ?? []) : one)) };
}

async function preview(production: Production, id: string): Promise<WithdrawalPreview> {
  const { database, live } = production;
  const behavior = byId(live.behaviors, id);
  if (!behavior) throw new StudioError("not_found", `No behavior with the id "${id}" is live.`);
  const released = new Set((await releasesHolding(database, id)).map(({ version }) => version));
  const substitutes = (await behaviorStore.history(database, id))
    .filter(
      ({ version, hash }) => version < behavior.version && released.has(version) && hash !== behavior.hash,
    )
    .filter(
      (earlier) =>
        earlier.content.is_active && !earlier.content.is_archived && !isBarred(production, earlier),
    )
    .map((earlier) => ({ ...earlier, coverage_lost: coverageLost(live, replacing(live, id, earlier)) }));
  const requiring = servicesInUse(live).filter(({ content }) => content.required_safeguards.includes(id));
  const fallback = substitutes.find(
    ({ content }) => isSafeguard(content) && requiring.some((service) => runsOn(content, service.id)),
  );
  return {
    behavior,
    coverage_lost: coverageLost(live, replacing(live, id)),
    substitutes,
    default_substitute: fallback?.version ?? null,
    dependent_cases: live.scenarios
      .filter(({ content }) => content.is_safety && !content.is_archived)
      .filter(({ content }) =>
        content.turns.some(({ expect }) => [...expect.selected, ...expect.in_pool].includes(id)),
      )
      .map((scenario) => ({ id: scenario.id, name: scenario.content.name })),
  };
}

export async function previewWithdrawal(studio: Studio, id: string): Promise<WithdrawalPreview> {
  return preview(await readProduction(studio.database, await studio.live()), id);
}

export const withdrawalRequestSchema = z.object({
  /** The live version that the reviewer saw. */
  version: z.int().min(1),
  reason: lineSchema,
  /** An earlier version to run in its place, or null for none. Left out, it is the preview's default. */
  substitute_version: z.int().min(1).nullable().optional(),
});

/** Takes a behavior out of production at once, and bars its version. It waits for no test and no model. */
export async function withdrawBehavior(
  studio: Studio,
  id: string,
  { version, reason, ...request }: z.infer<typeof withdrawalRequestSchema>,
  actor: Actor,
): Promise<number> {
  if (!actor.permissions.includes("review"))
    throw new StudioError("forbidden", "Only a reviewer can withdraw a behavior.");
  const production = await readProduction(studio.database, await studio.live());
  const { behavior, substitutes, default_substitute } = await preview(production, id);
  const { name } = behavior.content;
  if (behavior.version !== version) {
    throw new StudioError(
      "conflict",
      `Version ${behavior.version} of "${name}" is live, not version ${version}.`,
    );
  }
  const { substitute_version = default_substitute } = request;
  const substitute = substitutes.find((earlier) => earlier.version === substitute_version);
  if (substitute_version !== null && !substitute) {
    const message = `Version ${substitute_version} of "${name}" cannot stand in: a substitute is an earlier version that was live and is not barred.`;
    throw new StudioError("invalid", message);
  }
  const withdrawn = { id, name, version, hash: behavior.hash };
  const exception = {
    kind: "withdrawal",
    by: actor.name,
    reason,
    behavior: withdrawn,
    substitute_version,
  } as const;
  const content = replacing(production.live, id, substitute);
  return passByException(
    production,
    { content, exceptions: [exception] },
    { author: actor.name, note: `Withdraw ${name}` },
  );
}

/**
 * For a restored backup whose live release holds versions that were withdrawn since. Each gives way to the version that
 * `replaced` runs, if the backup has released that one. Gives what was withdrawn.
 */
export async function withdrawAgain(
  production: Production,
  replaced: ReleaseContent,
  author: string,
): Promise<Withdrawn[]> {
  const exceptions: Extract<ReleaseException, { kind: "withdrawal" }>[] = [];
  let content = production.live;
  for (const {
    id,
    version,
    hash,
    content: { name },
  } of production.live.behaviors) {
    const first = production.withdrawn.find((gone) => gone.hash === hash);
    if (!first) continue;
    const { substitutes, default_substitute } = await preview(production, id);
    const substitute =
      substitutes.find((earlier) => earlier.hash === byId(replaced.behaviors, id)?.hash) ??
      substitutes.find((earlier) => earlier.version === default_substitute);
    content = replacing(content, id, substitute);
    exceptions.push({
      kind: "withdrawal",
      by: first.reviewer,
      reason: first.reason,
      behavior: { id, name, version, hash },
      substitute_version: substitute?.version ?? null,
    });
  }
  if (exceptions.length === 0) return [];
  await passByException(
    production,
    { content, exceptions },
    { author, note: "Keep withdrawals after a restore" },
  );
  return exceptions.map(({ behavior }) => behavior);
}
