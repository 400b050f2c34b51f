import { eq } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import { isSameName } from "@/lib/domain/fields";
import {
  type Endpoint,
  isSameTarget,
  type NewWebhook,
  type TargetRef,
  type Webhook,
  type WebhookEdit,
} from "@/lib/domain/webhook";
import { type AuditEntry, appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { webhooks } from "./schema/webhooks";

export function listWebhooksWithin(database: Database | Transaction): Webhook[] {
  const { id, name, events, targets } = webhooks;
  return database.select({ id, name, events, targets }).from(webhooks).orderBy(name).all();
}

export async function listWebhooks(database: Database): Promise<Webhook[]> {
  return listWebhooksWithin(database);
}

function missing(id: string): never {
  throw new StudioError("not_found", `There is no webhook "${id}".`);
}

/** For sending alone. */
export async function readEndpoint(database: Database, id: string): Promise<Endpoint> {
  const { url, secret } = webhooks;
  return database.select({ url, secret }).from(webhooks).where(eq(webhooks.id, id)).get() ?? missing(id);
}

function find(transaction: Transaction, id: string): Webhook {
  return listWebhooksWithin(transaction).find((webhook) => webhook.id === id) ?? missing(id);
}

function expectFreeName(transaction: Transaction, name: string, id: string): void {
  if (listWebhooksWithin(transaction).some((other) => other.id !== id && isSameName(other.name, name))) {
    throw new StudioError("conflict", `There is already a webhook called "${name}".`);
  }
}

/** Call it after the write: throwing undoes that. */
function expectServed(transaction: Transaction, before: Webhook, live: readonly TargetRef[]): void {
  const served = listWebhooksWithin(transaction).flatMap(({ targets }) => targets);
  const stranded = before.targets.find(
    (target) =>
      live.some((one) => isSameTarget(one, target)) && !served.some((one) => isSameTarget(one, target)),
  );
  if (!stranded) return;
  throw new StudioError(
    "conflict",
    `The live release sends escalations for "${stranded.target}" to this webhook alone. Give that target another webhook first, or publish it with the inbox as its destination.`,
  );
}

function audit(
  transaction: Transaction,
  id: string,
  entry: Omit<AuditEntry, "subject_kind" | "subject_id">,
): void {
  appendAudit(transaction, { ...entry, subject_kind: "webhook", subject_id: id });
}

export async function createWebhook(
  database: Database,
  webhook: NewWebhook & Endpoint,
  actor: string,
): Promise<string> {
  const id = crypto.randomUUID();
  return write(database, (transaction) => {
    expectFreeName(transaction, webhook.name, id);
    transaction
      .insert(webhooks)
      .values({ ...webhook, id })
      .run();
    audit(transaction, id, { actor, action: "created", before: null, after: find(transaction, id) });
    return id;
  });
}

/** `live` are the targets that production sends to a webhook. None of them may lose its last one. */
export async function updateWebhook(
  database: Database,
  id: string,
  edit: WebhookEdit,
  live: readonly TargetRef[],
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const before = find(transaction, id);
    expectFreeName(transaction, edit.name, id);
    transaction.update(webhooks).set(edit).where(eq(webhooks.id, id)).run();
    expectServed(transaction, before, live);
    const after = { ...find(transaction, id), ...(edit.url && { new_address: true }) };
    audit(transaction, id, { actor, action: "updated", before, after });
  });
}

export async function replaceSecret(
  database: Database,
  id: string,
  secret: string,
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const before = find(transaction, id);
    transaction.update(webhooks).set({ secret }).where(eq(webhooks.id, id)).run();
    audit(transaction, id, { actor, action: "updated", before, after: { ...before, new_secret: true } });
  });
}

/** Drops what it had not been sent yet. Such escalations stay in the inbox. */
export async function deleteWebhook(
  database: Database,
  id: string,
  live: readonly TargetRef[],
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const before = find(transaction, id);
    transaction.delete(webhooks).where(eq(webhooks.id, id)).run();
    expectServed(transaction, before, live);
    audit(transaction, id, { actor, action: "deleted", before, after: null });
  });
}
