import type { Destination } from "./service";
import type { Escalation } from "./trace";

/** `waiting`: nobody has it yet. `sent`: a webhook took it. */
export const INBOX_FOLDERS = ["waiting", "sent", "acknowledged"] as const;
export type InboxFolder = (typeof INBOX_FOLDERS)[number];

/** An escalation from live traffic, as the studio keeps it. */
export interface InboxEntry extends Omit<Escalation, "delivered"> {
  id: string;
  at: string;
  service_id: string;
  service: string;
  /** Null when a weak result or the service's own conduct raised it. */
  behavior_id: string | null;
  behavior: string | null;
  release: number;
  conversation_id: string | null;
  /** Whom a gateway request named. It and `turn_id` are erased with `conversation_id`. */
  user: string | null;
  turn: number;
  turn_id: string | null;
  /** Null when the release gives its target none. */
  destination: Destination | null;
  delivered_at: string | null;
  acknowledged_at: string | null;
  acknowledged_by: string | null;
  /** Whether a person was really needed. Null until someone says. */
  needed: boolean | null;
}
