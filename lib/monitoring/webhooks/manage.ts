import { deliveriesTo, requeue } from "@/db/outbox-store";
import { openRollout } from "@/db/rollout-store";
import { listWebhooks, readEndpoint } from "@/db/webhook-store";
import { type Delivery, isSameTarget, type TargetRef, type Webhook, webhookBody } from "@/lib/domain/webhook";
import { webhookTargets } from "@/lib/monitoring/escalations/destinations";
import { sendSigned } from "@/lib/runtime/reporting/send-webhook";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";

export interface WebhookView extends Webhook {
  /** The last few, newest first. */
  deliveries: Delivery[];
}

export async function webhookViews({ database }: Stores): Promise<WebhookView[]> {
  const webhooks = await listWebhooks(database);
  return Promise.all(
    webhooks.map(async (one) => ({ ...one, deliveries: await deliveriesTo(database, one.id) })),
  );
}

export async function liveWebhookTargets(studio: Stores): Promise<TargetRef[]> {
  const rollout = await openRollout(studio.database);
  const sides = [await studio.live(), rollout && (await studio.release(rollout.older))];
  const targets = webhookTargets(sides.flatMap((side) => side?.services ?? []));
  return targets.filter((one, at) => targets.findIndex((other) => isSameTarget(one, other)) === at);
}

/** One attempt, which is not kept. Gives its problem, or null. */
export async function sendTest({ database }: Stores, webhookId: string): Promise<string | null> {
  const message = { id: `msg_${crypto.randomUUID()}`, body: webhookBody("webhook.test", {}) };
  return (await sendSigned({ ...(await readEndpoint(database, webhookId)), ...message })).problem;
}

export async function retryDelivery({ database, outbox }: StoresAnd<"outbox">, id: string): Promise<void> {
  await requeue(database, id);
  await outbox.flush([id]);
}
