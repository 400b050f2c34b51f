import { readTotals } from "@/db/rollout-counts";
import { acknowledgeAlarm, moveRollout, readRollout } from "@/db/rollout-store";
import type { Actor } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import { isOpen, type Rollout } from "@/lib/domain/rollout";
import { safeguardsGained } from "@/lib/shipping/releases/rollout-plan";
import { byId, nameIn } from "@/lib/workspace/drafts";
import type { Stores } from "@/lib/workspace/stores";
import { checkGuard, restoreOlder } from "./guard";
import { type Results, resultsOf } from "./results";

export interface RolloutPage extends Rollout {
  results: Results;
  /** The names of `services` and `behaviors`. */
  names: Record<"services" | "behaviors", string[]>;
  /** What those on the older release go without, and ending it would take from the rest. */
  safeguards_gained: string[];
}

export async function rolloutPage(studio: Stores, number: number): Promise<RolloutPage> {
  await checkGuard(studio);
  const rollout = await readRollout(studio.database, number);
  const [older, newer] = [await studio.release(rollout.older), await studio.release(rollout.newer)];
  const named = (list: "services" | "behaviors"): string[] =>
    rollout[list].map((id) => nameIn(byId<{ id: string }>(newer[list], id) ? newer[list] : older[list], id));
  return {
    ...rollout,
    results: resultsOf(
      rollout,
      await readTotals(studio.database, number),
      isOpen(rollout) ? Date.now() : undefined,
    ),
    names: { services: named("services"), behaviors: named("behaviors") },
    safeguards_gained: safeguardsGained(older, newer),
  };
}

async function expectOpen({ database }: Stores, number: number): Promise<Rollout> {
  const rollout = await readRollout(database, number);
  if (!isOpen(rollout)) throw new StudioError("conflict", `This rollout has been ${rollout.state}.`);
  return rollout;
}

/** 100 completes it, whatever its audience. The share that it already has changes nothing. */
export async function widenRollout(studio: Stores, number: number, share: number, by: string): Promise<void> {
  await checkGuard(studio);
  const rollout = await expectOpen(studio, number);
  if (share === rollout.share && share < 100) return;
  if (share < rollout.share) {
    const message = `It is at ${rollout.share}%, and a share only grows. End the rollout to take the newer release back.`;
    throw new StudioError("conflict", message);
  }
  if (rollout.state === "paused") {
    const message = `The guard has paused this rollout. ${rollout.alarm?.message} End it, or resume it in the studio with a reason.`;
    throw new StudioError("conflict", message);
  }
  const [action, state] =
    share === 100 ? (["completed", "completed"] as const) : (["widened", "running"] as const);
  await moveRollout(studio.database, rollout, { action, by, reason: "" }, { share, state });
}

/** The measures that paused it will not do so again. The others still can. */
export async function resumeRollout(
  studio: Stores,
  number: number,
  reason: string,
  by: string,
): Promise<void> {
  const rollout = await expectOpen(studio, number);
  if (rollout.state !== "paused") throw new StudioError("conflict", "This rollout is not paused.");
  const accepted = [...rollout.accepted, ...(rollout.alarm?.measures ?? [])];
  const changes = { state: "running", accepted, alarm: null } as const;
  await moveRollout(studio.database, rollout, { action: "resumed", by, reason }, changes);
}

/** Taking a safeguard back is a rollback, and so is for a reviewer, with a reason. */
export async function endRollout(
  studio: Stores,
  number: number,
  reason: string,
  { name: by, permissions }: Actor,
): Promise<void> {
  const rollout = await expectOpen(studio, number);
  const [lost] = safeguardsGained(await studio.release(rollout.older), await studio.release(rollout.newer));
  if (lost && !permissions.includes("review"))
    throw new StudioError("forbidden", `Only a reviewer can end this rollout, as that takes back ${lost}.`);
  if (lost && reason.trim() === "")
    throw new StudioError("invalid", `Give a reason, as ending this rollout takes back ${lost}.`);
  await restoreOlder(studio, rollout, { by, reason });
  await acknowledgeAlarm(studio.database, number, by);
}
