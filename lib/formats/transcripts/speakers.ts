import type { Message } from "@/lib/domain/conversation";
import { folded } from "../syntax/text";

/** `aside` is all that is neither side's speech: the service's own prompt and tools take its place. */
export type Role = Message["role"] | "aside";

const SPEAKERS: Record<Role, string[]> = {
  user: ["user", "human", "customer", "client", "patient", "member", "caller"],
  assistant: ["assistant", "agent", "ai", "bot", "chatbot"],
  aside: ["system", "developer", "tool", "function"],
};

const ROLES = new Map(
  (Object.keys(SPEAKERS) as Role[]).flatMap((role) => SPEAKERS[role].map((name) => [name, role] as const)),
);

export const UNKNOWN_SPEAKER = "must be one of: user, assistant, system, tool";
export const ASIDE_NOTE = "has system or tool messages. They are left out, since the service has its own.";

export function roleOf(speaker: string): Role | undefined {
  return ROLES.get(folded(speaker));
}
