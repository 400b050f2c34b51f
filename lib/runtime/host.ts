import type { Message, Signals } from "@/lib/domain/conversation";
import type { LiveService, ReleaseRef } from "@/lib/domain/live-service";
import type { PastTurnStore } from "@/lib/domain/past-turn";
import type { UserModel } from "@/lib/domain/persona";
import type { Placement } from "@/lib/domain/rollout";
import type { Escalation, Trace } from "@/lib/domain/trace";
import type { TurnDependencies } from "@/lib/engine";

export interface Upstream {
  baseUrl: string;
  apiKey: string;
  model: string;
  /** See `relay`. */
  timeoutMs: number;
}

/** Plain JSON, so that a replica can send it to the studio. */
export interface LiveEscalation {
  /** The same when a caller repeats a turn of a conversation that has an id, so it serves as an idempotency key. */
  id: string;
  service: { id: string; name: string };
  release: ReleaseRef;
  conversation_id: string | null;
  /** Whom a gateway request named in OpenAI's `user`, or else in `safety_identifier`. */
  user: string | null;
  turn: number;
  /** As the caller was given it. Null from a replica of 0.1.0. */
  turn_id: string | null;
  escalation: Escalation;
}

export interface LiveTurn {
  id: string;
  /** When it began, in ISO 8601. */
  at: string;
  source: "rest" | "gateway" | "library";
  release: ReleaseRef;
  /** Where a rollout counts it, if one does. */
  placement?: Placement;
  /** The caller's own, if it gave one. */
  conversation_id: string | null;
  /** The trace says what would have fired. Nothing was applied or delivered. */
  shadow: boolean;
  /** The service's opt-in. Without it, neither `messages` nor any text in the trace may be stored or sent. */
  keep_text: boolean;
  /** The last is the user's. */
  messages: readonly Message[];
  /** These two count as text. */
  user_model?: UserModel;
  signals?: Signals;
  /** It has a `reply` when a behavior fixed one or the gateway relayed one. */
  trace: Trace;
  /** In milliseconds. Each stage's own time is in the trace. */
  timings: { engine_ms: number; total_ms: number };
}

/** What live traffic runs on. The studio is one, a replica another, and the library a third. */
export interface Host {
  /** Those of the live release that are not archived. Throws `unavailable` while there is no release. */
  services(): Promise<readonly LiveService[]>;
  /** The models that the release pins. Throws `unavailable` without the chat model. See `Admission` for `share`. */
  dependencies(live: LiveService, share?: string): TurnDependencies;
  /** Why this service's turns are without their embedder now, if they are. */
  embedderProblem(live: LiveService): Promise<string | undefined>;
  /** The server and model that write the gateway's replies, if any is named. */
  upstream(live: LiveService): Upstream | undefined;
  /** Signs continuity. Hosts that share it accept each other's. */
  secret(): Promise<string>;
  pastTurns: PastTurnStore;
  /**
   * A second place for the turns that began to hold an override, or on which an app ended one, since a replay
   * lacks their signals. It is read only when `pastTurns` lacks a turn.
   */
  overrideTurns?: PastTurnStore;
  /**
   * Resolves to whether the agent may claim a hand-off; a rejection counts as no. The turn waits for it.
   * Never called in shadow mode or in a simulation.
   */
  deliver(escalation: LiveEscalation, live: LiveService): Promise<boolean>;
  /** Called once for each user turn, when it has ended. It must return at once and do its work later. */
  record(turn: LiveTurn): void;
}
