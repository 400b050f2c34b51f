import type { Database } from "@/db/database";
import { claimDue, type DueDelivery, recordAttempt } from "@/db/outbox-store";
import { messageOf } from "@/lib/domain/errors";
import { SEND_TIMEOUT_MS, sendSigned } from "@/lib/runtime/reporting/send-webhook";
import type { Log } from "@/lib/runtime/telemetry/log";

const POLL_MS = 1_000;
const MOST_AT_ONCE = 32;
const LEASE_MS = 2 * SEND_TIMEOUT_MS;

/** The waits between attempts: ten attempts in about a day. */
const RETRY_SECONDS = [5, 30, 120, 600, 1_800, 3_600, 10_800, 21_600, 43_200];

/** Spread a little, so that what failed together does not come back together. */
function retryTime(earlierAttempts: number): Date | null {
  const seconds = RETRY_SECONDS[earlierAttempts];
  return seconds === undefined ? null : new Date(Date.now() + seconds * 1_000 * (1 + Math.random() / 5));
}

/** Sends what is due in the database, which holds all of its state, until that is closed. */
export class Outbox {
  private readonly sending = new Set<AbortController>();
  private readonly timer = setInterval(() => this.flush(), POLL_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Tries what is due. Deliveries named by id do not wait behind others. It never rejects. */
  async flush(ids?: string[]): Promise<void> {
    if (!this.database.$client.open) return this.stop();
    const limit = ids?.length ?? Math.max(0, MOST_AT_ONCE - this.sending.size);
    try {
      const claimed = await claimDue(this.database, { limit, leaseMs: LEASE_MS, ids });
      await Promise.all(claimed.map((delivery) => this.attempt(delivery)));
    } catch (error) {
      if (this.database.$client.open)
        this.log.error({ event: "outbox_failed" }, `The webhook outbox failed: ${messageOf(error)}`);
    }
  }

  /** Call it when the database has closed. What was under way is sent again by whoever next opens it. */
  stop(): void {
    clearInterval(this.timer);
    for (const cancel of this.sending) cancel.abort();
  }

  private async attempt(delivery: DueDelivery): Promise<void> {
    const cancel = new AbortController();
    this.sending.add(cancel);
    const { problem, isGone } = await sendSigned(delivery, cancel);
    this.sending.delete(cancel);
    await recordAttempt(this.database, delivery.id, problem, isGone ? null : retryTime(delivery.attempts));
  }
}
