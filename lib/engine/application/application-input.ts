import type { Behavior } from "@/lib/domain/behavior";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message, Signals } from "@/lib/domain/conversation";
import type { State } from "@/lib/domain/graph";
import type { UserModel } from "@/lib/domain/persona";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import type { Transition } from "./framing";

/** A behavior that the selector said yes to, and where it stands in the conversation. */
export interface Chosen extends Item<Behavior> {
  /** It did not apply on the turn before. */
  starts: boolean;
  /** It is an override or a safeguard, and has applied for exactly as many turns as its limit (`now`), or more. */
  turnLimit: "now" | "past" | undefined;
  /** What the agent must ask, for a yes to end it. */
  exitQuestion: string | undefined;
  /** A guard outranked it, and would have masked it. */
  isUnmasked: boolean;
  /** It was chosen on a degraded turn, or with a condition on an unknown signal. */
  isUncertain: boolean;
}

/** What the first two stages hand to the third. */
export interface ApplicationInput {
  service: Service;
  state: State | undefined;
  /** Winner first. */
  applied: readonly Chosen[];
  /** Those that may apply. They displace nothing and are enforced nowhere. */
  unsure: readonly Item<Behavior>[];
  /** Those that the override shut out. A safeguard among them keeps its required wording and escalation. */
  shutOut: readonly Chosen[];
  /** Those that applied on the turn before. */
  answered: readonly Item<Behavior>[];
  /** The escalation conditions that came true. The service's is `of` no behavior. */
  met: readonly { condition: string; of: Behavior | undefined }[];
  /** How many the agent has asked about the request in hand. */
  questionsAsked: number;
  transition: Transition | undefined;
  messages: readonly Message[];
  /** With only the memories that were recalled. */
  userModel: UserModel;
  signals: Signals;
  /** The caller's, or else the inferred one. */
  intent: string | null;
  /** As the turn before left it. */
  continuity: Continuity;
}
