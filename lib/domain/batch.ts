import { z } from "zod";
import { messageSchema } from "./conversation";
import { idSchema } from "./fields";
import { LIMITS } from "./limits";
import { userModelSchema } from "./persona";

export const MOST_BATCH_TURNS = 20_000;

const conversationSchema = z.object({
  id: idSchema,
  user_model: userModelSchema.optional(),
  turns: z
    .array(messageSchema.extend({ behavior: z.string().max(LIMITS.name).nullish() }))
    .max(LIMITS.messagesPerConversation),
});

export const batchRequestSchema = z.object({
  file: z.string().trim().min(1).max(300),
  service_id: idSchema,
  against: z.enum(["live", "drafts", "both"]),
  use_chat_model: z.boolean().default(false),
  conversations: z.array(conversationSchema),
});
export type BatchRequest = z.infer<typeof batchRequestSchema>;

export interface PinnedBehavior {
  id: string;
  version: number;
  name: string;
}

/** What one side of a batch ran on, as it was then. */
export interface BatchSide {
  name: "live" | "drafts";
  release: number | null;
  service: { name: string; version: number };
  /** Null for the local selector. */
  selector: string | null;
  behaviors: PinnedBehavior[];
}

export interface Batch {
  number: number;
  file: string;
  service_id: string;
  author: string;
  created_at: string;
  /** User turns in the file. */
  turns: number;
  sides: BatchSide[];
  state: "running" | "finished" | "cancelled" | "broken";
  error: string | null;
}

export function batchTraffic(number: number, side: BatchSide["name"]): string {
  return `batch:${number}:${side}`;
}

export function trafficsOf(number: number): string[] {
  return [batchTraffic(number, "live"), batchTraffic(number, "drafts")];
}

export function batchNumberOf(traffic: string): number {
  return Number(traffic.split(":")[1]);
}
