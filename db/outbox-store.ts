import { and, desc, eq, inArray, lt, lte, ne, type SQL, sql } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import {
  type Announcement,
  type Delivery,
  type Endpoint,
  type WebhookEvent,
  webhookBody,
} from "@/lib/domain/webhook";
import { type Database, type Transaction, write } from "./database";
import { escalations } from "./schema/escalations";
import { deliveries, webhooks } from "./schema/webhooks";

const KEEP_ANNOUNCEMENTS_MS = 30 * 24 * 3_600_000;

export interface DueDelivery extends Endpoint {
  id: string;
  body: string;
  attempts: number;
}

interface Outgoing {
  event: WebhookEvent;
  body: string;
  escalation_id?: string;
}

export function enqueue(transaction: Transaction, webhook_id: string, message: Outgoing): void {
  const now = new Date().toISOString();
  const fresh = { state: "pending", attempts: 0, created_at: now, next_attempt_at: now } as const;
  transaction
    .insert(deliveries)
    .values({ id: `msg_${crypto.randomUUID()}`, webhook_id, ...message, ...fresh })
    .run();
}

/** Takes the transaction of what it announces, so that nothing is announced that did not happen, or missed. */
export function announce(transaction: Transaction, event: Announcement, data: object): void {
  const body = webhookBody(event, data);
  const expired = lt(deliveries.created_at, new Date(Date.now() - KEEP_ANNOUNCEMENTS_MS).toISOString());
  for (const { id, events } of transaction.select().from(webhooks).all()) {
    if (!events.includes(event)) continue;
    enqueue(transaction, id, { event, body });
    const isOver = and(eq(deliveries.event, event), ne(deliveries.state, "pending"), expired);
    transaction
      .delete(deliveries)
      .where(and(eq(deliveries.webhook_id, id), isOver))
      .run();
  }
}

interface Claim {
  limit: number;
  /** Nobody else takes them for this long. If the claimant dies, they then fall due again. */
  leaseMs: number;
  /** Only these. */
  ids?: string[];
}

export async function claimDue(database: Database, { limit, leaseMs, ids }: Claim): Promise<DueDelivery[]> {
  const { id, body, attempts, next_attempt_at } = deliveries;
  const due = (source: Database | Transaction): DueDelivery[] =>
    source
      .select({ id, body, attempts, url: webhooks.url, secret: webhooks.secret })
      .from(deliveries)
      .innerJoin(webhooks, eq(webhooks.id, deliveries.webhook_id))
      .where(and(lte(next_attempt_at, new Date().toISOString()), ids && inArray(id, ids)))
      .orderBy(next_attempt_at)
      .limit(limit)
      .all();
  // An idle outbox takes no write lock.
  if (due(database).length === 0) return [];
  return write(database, (transaction) => {
    const claimed = due(transaction);
    const lease = { next_attempt_at: new Date(Date.now() + leaseMs).toISOString() };
    for (const delivery of claimed)
      transaction.update(deliveries).set(lease).where(eq(id, delivery.id)).run();
    return claimed;
  });
}

/** `problem` is null for a success. After a failure with no `retryAt`, the delivery is given up. */
export async function recordAttempt(
  database: Database,
  id: string,
  problem: string | null,
  retryAt: Date | null,
): Promise<void> {
  const outcome =
    problem === null
      ? ({ state: "delivered", next_attempt_at: null, body: "" } as const)
      : ({ state: retryAt ? "pending" : "failed", next_attempt_at: retryAt?.toISOString() ?? null } as const);
  await write(database, (transaction) => {
    const [row] = transaction
      .update(deliveries)
      .set({ ...outcome, problem, attempts: sql`${deliveries.attempts} + 1` })
      .where(and(eq(deliveries.id, id), ne(deliveries.state, "delivered")))
      .returning({ escalation: deliveries.escalation_id })
      .all();
    if (problem !== null || !row?.escalation) return;
    transaction
      .update(escalations)
      .set({ delivered_at: sql`coalesce(${escalations.delivered_at}, ${new Date().toISOString()})` })
      .where(eq(escalations.id, row.escalation))
      .run();
  });
}

/** Makes it due now, even if it had been given up. */
export async function requeue(database: Database, id: string): Promise<void> {
  const { changes } = database
    .update(deliveries)
    .set({ state: "pending", next_attempt_at: new Date().toISOString() })
    .where(and(eq(deliveries.id, id), ne(deliveries.state, "delivered")))
    .run();
  if (changes === 0) throw new StudioError("not_found", `No delivery "${id}" is waiting to be sent.`);
}

function listDeliveries(database: Database, where: SQL, limit: number): Delivery[] {
  const { id, event, state, attempts, problem, created_at, next_attempt_at } = deliveries;
  return database
    .select({ id, webhook: webhooks.name, event, state, attempts, problem, created_at, next_attempt_at })
    .from(deliveries)
    .innerJoin(webhooks, eq(webhooks.id, deliveries.webhook_id))
    .where(where)
    .orderBy(desc(created_at))
    .limit(limit)
    .all();
}

export async function deliveriesOf(database: Database, escalationId: string): Promise<Delivery[]> {
  return listDeliveries(database, eq(deliveries.escalation_id, escalationId), 1_000);
}

/** Newest first. */
export async function deliveriesTo(database: Database, webhookId: string, limit = 10): Promise<Delivery[]> {
  return listDeliveries(database, eq(deliveries.webhook_id, webhookId), limit);
}
