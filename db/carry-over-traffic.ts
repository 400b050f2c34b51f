import { asc, eq, isNotNull, max } from "drizzle-orm";
import { isSimulated } from "@/lib/domain/decision";
import { type Database, type Transaction, write } from "./database";
import { escalations } from "./schema/escalations";
import { pastTurns } from "./schema/past-turns";
import { deliveries, webhooks } from "./schema/webhooks";
import { tombstonesOnlyIn } from "./tombstones";

// A restore does not turn back live conversations. A backup can also be newer than what it replaces, so whichever of
// the two has come further stands. These come after `carryOver`, which settles the deletions and the webhooks, and write
// to the backup's copy alone.

interface Said {
  conversation_id: string | null;
  service_id?: string;
  at: string;
}
type IsDeleted = (said: Said) => boolean;

/** What `current` deleted is gone from it already. A past turn names no service, so any service's deletion takes it. */
function deletedInBackup(current: Database, backup: Database): IsDeleted {
  const tombstones = tombstonesOnlyIn(backup, current).filter(({ traffics }) => !traffics.some(isSimulated));
  return ({ conversation_id, service_id, at }) =>
    tombstones.some(
      (one) =>
        one.conversation_id === conversation_id &&
        at < one.until &&
        (!one.service_id || !service_id || one.service_id === service_id),
    );
}

/** Gives the ids of those that it carried. */
function carryEntries(current: Database, restored: Transaction, isDeleted: IsDeleted): Set<string> {
  const rows = current.select().from(escalations).orderBy(asc(escalations.sequence)).all();
  const kept = rows.filter((row) => !isDeleted(row));
  for (const { sequence: _, ...row } of kept) {
    const same = eq(escalations.id, row.id);
    const known = restored.select().from(escalations).where(same).get();
    if (!known) {
      restored.insert(escalations).values(row).run();
      continue;
    }
    const progress = {
      delivered_at: row.delivered_at ?? known.delivered_at,
      acknowledged_at: row.acknowledged_at ?? known.acknowledged_at,
      acknowledged_by: row.acknowledged_by ?? known.acknowledged_by,
      needed: row.needed ?? known.needed,
    };
    restored.update(escalations).set(progress).where(same).run();
  }
  return new Set(kept.map(({ id }) => id));
}

/** Not announcements, which tell of what the restore undoes. */
function carryDeliveries(
  current: Database,
  restored: Transaction,
  carried: ReadonlySet<string | null>,
): void {
  const surviving = restored.select({ id: webhooks.id }).from(webhooks).all();
  for (const row of current.select().from(deliveries).where(isNotNull(deliveries.escalation_id)).all()) {
    if (!carried.has(row.escalation_id) || !surviving.some(({ id }) => id === row.webhook_id)) continue;
    const known = restored.select().from(deliveries).where(eq(deliveries.id, row.id)).get();
    if (known && row.state !== "delivered" && (known.state === "delivered" || known.attempts > row.attempts))
      continue;
    restored.insert(deliveries).values(row).onConflictDoUpdate({ target: deliveries.id, set: row }).run();
  }
}

/** Those that follow the backup's last of each scope. There can be millions, so they are read one by one. */
export async function carryPastTurns(current: Database, backup: Database): Promise<void> {
  const isDeleted = deletedInBackup(current, backup);
  const backedUp =
    backup
      .select({ last: max(pastTurns.sequence) })
      .from(pastTurns)
      .get()?.last ?? 0;
  const all = current.$client.prepare<[], Said>("select * from past_turns order by sequence");
  const add = backup.$client.prepare(
    `insert into past_turns (scope, conversation_id, at, turn) select :scope, :conversation_id, :at, :turn
     where not exists (
       select 1 from past_turns indexed by past_turns_by_scope
       where scope = :scope and sequence <= :backedUp and at >= :at
     )`,
  );
  await write(backup, () => {
    for (const row of all.iterate()) if (!isDeleted(row)) add.run({ ...row, backedUp });
  });
}

/** It can be repeated, to take in what has been raised meanwhile. */
export async function carryEscalations(current: Database, backup: Database): Promise<void> {
  const isDeleted = deletedInBackup(current, backup);
  await write(backup, (restored) =>
    carryDeliveries(current, restored, carryEntries(current, restored, isDeleted)),
  );
}
