import { and, eq, max } from "drizzle-orm";
import { type ItemKey, keyOf, type ReviewVerdict, SUBJECT_KINDS } from "@/lib/domain/change";
import { disputedVerdicts } from "./change-store";
import { type Database, type Transaction, write } from "./database";
import { listTakenBack } from "./release-store";
import { carriedVerdicts, verdicts } from "./schema/changes";
import { carriedRollbacks } from "./schema/releases";
import { versions } from "./schema/versions";

// Objections and rollbacks follow content, so they outlast a restore that drops their changes, versions and releases.

type Stopped = ItemKey & { hash: string };

/** The backup may lack the version, and give its number to other content. 0 then. */
function versionIn(restored: Transaction, { kind, id, hash }: Stopped): number {
  const same = and(eq(versions.kind, SUBJECT_KINDS[kind]), eq(versions.id, id), eq(versions.hash, hash));
  const found = restored
    .select({ version: max(versions.version) })
    .from(versions)
    .where(same)
    .get();
  return found?.version ?? 0;
}

function identityOf(one: Stopped & Pick<ReviewVerdict, "reviewer" | "reason" | "at">): string {
  return JSON.stringify([keyOf(one), one.hash, one.reviewer, one.reason, one.at]);
}

/** Lifted objections go along with what lifted them, since that can lapse. Writes to the backup's copy alone. */
export async function carryOverReview(current: Database, backup: Database): Promise<void> {
  const [disputed, takenBack] = [await disputedVerdicts(current), await listTakenBack(current)];
  const known = new Set(
    [
      ...backup.select().from(verdicts).all(),
      ...backup.select().from(carriedVerdicts).all(),
      ...(await listTakenBack(backup)),
    ].map(identityOf),
  );
  await write(backup, (restored) => {
    for (const one of disputed) {
      if (known.has(identityOf(one))) continue;
      const row = { ...one, sequence: undefined, version: versionIn(restored, one) };
      restored.insert(carriedVerdicts).values(row).run();
    }
    for (const one of takenBack) {
      if (known.has(identityOf(one))) continue;
      const row = { ...one, version: versionIn(restored, one) };
      restored.insert(carriedRollbacks).values(row).run();
    }
  });
}
