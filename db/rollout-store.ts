import { desc, eq } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import { type Alarm, isOpen, type Rollout, type Step, THE_GUARD } from "@/lib/domain/rollout";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { announce } from "./outbox-store";
import { rollouts } from "./schema/rollouts";

export type Difference = Pick<Rollout, "services" | "behaviors">;
export type NewRollout = Difference & Pick<Rollout, "share" | "audience" | "guard">;
type Taken = Pick<Step, "action" | "by" | "reason">;

export function openRolloutWithin(database: Database | Transaction): Rollout | undefined {
  const last = database.select().from(rollouts).orderBy(desc(rollouts.number)).limit(1).get();
  return last && isOpen(last) ? last : undefined;
}

export async function openRollout(database: Database): Promise<Rollout | undefined> {
  return openRolloutWithin(database);
}

/** Newest first. */
export async function listRollouts(database: Database): Promise<Rollout[]> {
  return database.select().from(rollouts).orderBy(desc(rollouts.number)).all();
}

function readWithin(database: Database | Transaction, number: number): Rollout {
  const rollout = database.select().from(rollouts).where(eq(rollouts.number, number)).get();
  if (!rollout) throw new StudioError("not_found", `Release ${number} began no rollout.`);
  return rollout;
}

export async function readRollout(database: Database, number: number): Promise<Rollout> {
  return readWithin(database, number);
}

function audited({
  state,
  share,
  older,
  newer,
}: Rollout): Pick<Rollout, "state" | "share" | "older" | "newer"> {
  return { state, share, older, newer };
}

/** The one way in which a rollout's split or state changes. The step is kept with it, audited and announced. */
export function takeStep(
  transaction: Transaction,
  before: Rollout,
  taken: Taken,
  changes: Partial<Rollout>,
): void {
  const after = { ...before, ...changes };
  const { number, share, older, newer, audience, guard } = after;
  const { action, by, reason } = taken;
  const row = {
    ...after,
    steps: [...before.steps, { ...taken, at: new Date().toISOString(), share, older, newer }],
  };
  transaction.insert(rollouts).values(row).onConflictDoUpdate({ target: rollouts.number, set: row }).run();
  const isStart = action === "started";
  appendAudit(transaction, {
    actor: by,
    action,
    subject_kind: "rollout",
    subject_id: String(number),
    before: isStart ? null : audited(before),
    after: { ...audited(after), ...(isStart ? { audience, guard } : { reason }) },
  });
  const about = { rollout: number, action, by, reason, ...audited(after) };
  announce(transaction, "rollout.changed", about);
  if (by === THE_GUARD) announce(transaction, "rollout.alarm", { ...about, measures: after.alarm?.measures });
}

export function startRollout(
  transaction: Transaction,
  fresh: NewRollout & Pick<Rollout, "older" | "newer" | "note">,
  by: string,
): void {
  const blank = { accepted: [], alarm: null, simulated: false, steps: [] };
  const rollout: Rollout = { ...fresh, ...blank, number: fresh.newer, state: "running" };
  takeStep(transaction, rollout, { action: "started", by, reason: "" }, {});
}

/** Throws a conflict if it has taken another step since it was `seen`. */
export async function moveRollout(
  database: Database,
  seen: Rollout,
  taken: Taken,
  changes: Partial<Rollout>,
): Promise<void> {
  await write(database, (transaction) => {
    const rollout = readWithin(transaction, seen.number);
    if (rollout.steps.length !== seen.steps.length) {
      throw new StudioError("conflict", "The rollout has changed in the meantime. Look again first.");
    }
    takeStep(transaction, rollout, taken, changes);
  });
}

/** For a guard that ends the rollout next. Should that fail, the next check raises it again. */
export async function keepAlarm(database: Database, number: number, alarm: Alarm): Promise<void> {
  database.update(rollouts).set({ alarm }).where(eq(rollouts.number, number)).run();
}

export type WaitingAlarm = Pick<Rollout, "number" | "note" | "state"> & Pick<Alarm, "at" | "message">;

/** Newest first. */
export async function waitingAlarms(database: Database): Promise<WaitingAlarm[]> {
  return (await listRollouts(database)).flatMap(({ number, note, state, alarm }) =>
    alarm && !alarm.acknowledged_by ? { number, note, state, at: alarm.at, message: alarm.message } : [],
  );
}

/** Takes it out of the inbox. The first person to do so stays the one who did. */
export async function acknowledgeAlarm(database: Database, number: number, actor: string): Promise<void> {
  await write(database, (transaction) => {
    const { alarm } = readWithin(transaction, number);
    if (!alarm || alarm.acknowledged_by) return;
    const after = { acknowledged_by: actor };
    transaction
      .update(rollouts)
      .set({ alarm: { ...alarm, ...after } })
      .where(eq(rollouts.number, number))
      .run();
    const subject = { subject_kind: "rollout", subject_id: String(number) };
    appendAudit(transaction, { actor, action: "updated", ...subject, before: null, after });
  });
}
