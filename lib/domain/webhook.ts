import { z } from "zod";
import { idSchema, nameSchema, text } from "./fields";

/** What any webhook may ask to hear of. None holds the text of a conversation. */
const ANNOUNCEMENTS = [
  "change.submitted",
  "change.reviewed",
  "release.published",
  "rollout.changed",
  "rollout.alarm",
] as const;
export type Announcement = (typeof ANNOUNCEMENTS)[number];
export type WebhookEvent = Announcement | "escalation.raised" | "webhook.test";

const targetRefSchema = z.strictObject({ service_id: idSchema, target: nameSchema });
export type TargetRef = z.infer<typeof targetRefSchema>;

export function isSameTarget(a: TargetRef, b: TargetRef): boolean {
  return a.service_id === b.service_id && a.target === b.target;
}

function isWebAddress(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "";
}

const addressSchema = text(2_000).refine(
  isWebAddress,
  "must start with https:// or http://, and hold no user name or password",
);

export const newWebhookSchema = z.strictObject({
  name: nameSchema,
  url: addressSchema,
  events: z.array(z.enum(ANNOUNCEMENTS)).max(ANNOUNCEMENTS.length).default([]),
  /** Whose escalations it gets, where the target's destination is a webhook. */
  targets: z.array(targetRefSchema).max(1_000).default([]),
});
export type NewWebhook = z.infer<typeof newWebhookSchema>;

/** Without `url`, the address stays. */
export const webhookEditSchema = newWebhookSchema.partial({ url: true });
export type WebhookEdit = z.infer<typeof webhookEditSchema>;

/** All of a webhook that may be shown. An address often holds a token, so it is as secret as the secret. */
export interface Webhook extends Omit<NewWebhook, "url"> {
  id: string;
}

export interface Endpoint {
  url: string;
  secret: string;
}

/** One message to one webhook. */
export interface Delivery {
  /** The `webhook-id` of every attempt. */
  id: string;
  webhook: string;
  event: WebhookEvent;
  state: "pending" | "delivered" | "failed";
  attempts: number;
  /** Why the last attempt failed. */
  problem: string | null;
  created_at: string;
  next_attempt_at: string | null;
}

export function webhookBody(type: WebhookEvent, data: object, timestamp = new Date().toISOString()): string {
  return JSON.stringify({ type, timestamp, data });
}
