import { readTotals } from "@/db/rollout-counts";
import { keepAlarm, moveRollout, openRollout } from "@/db/rollout-store";
import { isStudioError } from "@/lib/domain/errors";
import { type Rollout, type Step, THE_GUARD } from "@/lib/domain/rollout";
import { passByException } from "@/lib/shipping/releases/gate";
import { safeguardsGained } from "@/lib/shipping/releases/rollout-plan";
import { readProduction } from "@/lib/workspace/review-state";
import type { Stores } from "@/lib/workspace/stores";
import { describeRows, resultsOf } from "./results";

/** A new release has the older side's content, for everyone. It waits for no test and no model. The drafts stay. */
export async function restoreOlder(
  studio: Pick<Stores, "database" | "release">,
  { older, newer }: Rollout,
  { by, reason }: Pick<Step, "by" | "reason">,
): Promise<void> {
  await passByException(
    await readProduction(studio.database, await studio.release(newer)),
    {
      content: await studio.release(older),
      exceptions: [{ kind: "rollout_ended", by, reason, restored: older }],
    },
    { author: by, note: `Return everyone to release ${older}` },
  );
}

async function judge(studio: Stores): Promise<void> {
  const { database } = studio;
  const rollout = await openRollout(database);
  if (rollout?.state !== "running") return;
  const { number, guard, accepted, simulated } = rollout;
  const worse = resultsOf(rollout, await readTotals(database, number)).measures.filter(
    ({ measure, finding }) =>
      finding === "worse" && guard.measures.includes(measure) && !accepted.includes(measure),
  );
  if (worse.length === 0) return;
  const protects =
    safeguardsGained(await studio.release(rollout.older), await studio.release(rollout.newer)).length > 0;
  const reason = [
    `${simulated ? "On simulated traffic, the" : "The"} newer release is clearly worse on ${describeRows(worse)}.`,
    ...(guard.ends && protects ? ["The rollout was not ended, as that would take a safeguard back."] : []),
  ].join(" ");
  const measures = worse.map(({ measure }) => measure);
  const alarm = { at: new Date().toISOString(), measures, message: reason, acknowledged_by: null };
  if (guard.ends && !protects) {
    await keepAlarm(database, number, alarm);
    await restoreOlder(studio, rollout, { by: THE_GUARD, reason });
  } else {
    await moveRollout(
      database,
      rollout,
      { action: "paused", by: THE_GUARD, reason },
      { state: "paused", alarm },
    );
  }
}

/** Pauses or ends the open rollout if its newer side is clearly worse on a guarded measure. */
export async function checkGuard(studio: Stores): Promise<void> {
  await judge(studio).catch((error: unknown) => {
    // Another check, or a person, has just taken a step.
    if (!isStudioError(error) || error.code !== "conflict") throw error;
  });
}
