import { setImmediate as breathe } from "node:timers/promises";
import { eraseFromCopies, expired } from "@/db/copies";
import type { Database } from "@/db/database";
import { addDecisions, pruneDecisions } from "@/db/decision-store";
import { expireEscalations } from "@/db/escalation-store";
import { prunePastTurns } from "@/db/past-turn-store";
import { pruneRolloutConversations } from "@/db/rollout-counts";
import { emptyWriteLog } from "@/db/write-log";
import type { DecisionRecord } from "@/lib/domain/decision";
import { messageOf } from "@/lib/domain/errors";
import { RecordQueue } from "@/lib/runtime/reporting/record-queue";
import type { Log } from "@/lib/runtime/telemetry/log";

export const DAY_MS = 86_400_000;
const PRUNE = { firstMs: 10_000, everyMs: 3_600_000, atOnce: 1_000 };

/** Stores a studio's own decisions a moment after their turns, and deletes all that pass the retention period. */
export class Recorder extends RecordQueue {
  private pruning: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Database,
    private readonly retentionDays: number,
    private readonly log: Log,
  ) {
    super((records, dropped) => store(database, records, dropped, log));
    this.pruneIn(PRUNE.firstMs);
  }

  async prune(): Promise<void> {
    const { database } = this;
    const before = new Date(Date.now() - this.retentionDays * DAY_MS).toISOString();
    let gone = 0;
    for (const pruneSome of [pruneDecisions, prunePastTurns, pruneRolloutConversations]) {
      let last = PRUNE.atOnce;
      while (last === PRUNE.atOnce && database.$client.open) {
        last = await pruneSome(database, before, PRUNE.atOnce);
        gone += last;
        await breathe();
      }
    }
    if (database.$client.open) gone += await expireEscalations(database, before);
    if (gone > 0 && database.$client.open) await emptyWriteLog(database);
    await eraseFromCopies(database, expired(before));
  }

  async stop(): Promise<void> {
    clearTimeout(this.pruning);
    await this.flush();
  }

  private pruneIn(ms: number): void {
    this.pruning = setTimeout(async () => {
      await this.prune().catch((error) =>
        this.log.error({ event: "pruning_failed" }, `Old decisions were not deleted: ${messageOf(error)}`),
      );
      if (this.database.$client.open) this.pruneIn(PRUNE.everyMs);
    }, ms).unref();
  }
}

async function store(
  database: Database,
  records: DecisionRecord[],
  dropped: number,
  log: Log,
): Promise<void> {
  if (!database.$client.open) return;
  try {
    await addDecisions(database, records, dropped);
  } catch (error) {
    log.error(
      { event: "recording_failed" },
      `Decisions could not be stored, and will be tried again: ${messageOf(error)}`,
    );
    throw error;
  }
  await breathe();
}
