import { listReleases, releasesHolding, withdrawnVersions } from "@/db/release-store";
import { listRollouts } from "@/db/rollout-store";
import { StudioError } from "@/lib/domain/errors";
import type { ReleaseInfo, Withdrawn } from "@/lib/domain/release";
import { isOpen, type Rollout, SIDES, type Side, type Split } from "@/lib/domain/rollout";
import type { Stores } from "@/lib/workspace/stores";
import { type Comparison, compareReleases } from "./compare";

export interface ReleaseSummary extends ReleaseInfo {
  /** When the last conversation left it. Null for the live release, and for both sides of an open rollout. */
  replaced_at: string | null;
  /** The release that it was made from, or 0. */
  follows: number;
  /** The last rollout that it was a side of. */
  rollout: (Split & { side: Side; is_open: boolean }) | null;
  /** Versions in it that a reviewer has since withdrawn. Whatever still runs it, runs them. */
  holds_withdrawn: Withdrawn[];
}

/** An older side outlives the release that follows it. `rollouts` has the newest first. */
function asSide(release: number, rollouts: readonly Rollout[]): Partial<ReleaseSummary> {
  for (const { number, share, audience, steps, ...rest } of rollouts) {
    const side = SIDES.find((one) => steps.some((step) => step[one] === release));
    if (!side) continue;
    const last = steps.findLastIndex((step) => step[side] === release);
    const left = steps[last + 1] ?? (isOpen(rest) ? undefined : steps[last]);
    const rollout = { number, share, audience, side, is_open: !left };
    return side === "older" ? { rollout, replaced_at: left?.at ?? null } : { rollout };
  }
  return {};
}

/** Newest first. */
export async function releaseHistory({ database }: Stores): Promise<ReleaseSummary[]> {
  const releases = await listReleases(database);
  const withdrawn = await Promise.all(
    (await withdrawnVersions(database)).map(async (gone) => {
      const holders = (await releasesHolding(database, gone.id)).filter(({ hash }) => hash === gone.hash);
      return { gone, numbers: new Set(holders.map(({ release }) => release)) };
    }),
  );
  const rollouts = await listRollouts(database);
  return releases.map((release, place) => ({
    ...release,
    replaced_at: releases[place - 1]?.created_at ?? null,
    follows:
      release.exceptions.flatMap((one) => (one.kind === "rollout_side" ? one.from : []))[0] ??
      release.number - 1,
    rollout: null,
    ...asSide(release.number, rollouts),
    holds_withdrawn: withdrawn.filter(({ numbers }) => numbers.has(release.number)).map(({ gone }) => gone),
  }));
}

export async function releaseSummary(studio: Stores, number: number): Promise<ReleaseSummary> {
  const release = (await releaseHistory(studio)).find((one) => one.number === number);
  if (!release) throw new StudioError("not_found", `There is no release ${number}.`);
  return release;
}

/** With what it changed from the release before. */
export type ReleasePage = ReleaseSummary & Comparison;

export async function releasePage(studio: Stores, number: number): Promise<ReleasePage> {
  const summary = await releaseSummary(studio, number);
  return { ...summary, ...(await compareReleases(studio, summary.follows, number)) };
}

/** Every release that was live at some moment from one instant to another, in UTC. Newest first. */
export async function liveDuring(studio: Stores, from: string, to: string): Promise<ReleaseSummary[]> {
  return (await releaseHistory(studio)).filter(
    ({ created_at, replaced_at }) => created_at <= to && (replaced_at === null || replaced_at > from),
  );
}
