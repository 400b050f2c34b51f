import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "@opentelemetry/api";
import { contentHash } from "@/lib/domain/content-hash";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message, Signals } from "@/lib/domain/conversation";
import type { LiveService } from "@/lib/domain/live-service";
import type { UserModel } from "@/lib/domain/persona";
import type { Escalation, ReplyStage, Trace } from "@/lib/domain/trace";
import { type Known, type Plan, rebuildContinuity, runTurn } from "@/lib/engine";
import type { Host, LiveTurn } from "./host";
import { TurnSpans } from "./telemetry/spans";

/** A user in a crisis must not wait on a webhook for longer than this. */
const DELIVERY_WAIT_MS = 10_000;

export type TurnHost = Pick<Host, "dependencies" | "deliver" | "record">;

export interface Recalled extends Known {
  /** The id of this very turn, if the request continues it with a tool's result and there is proof of that. */
  repeats?: string;
}

export interface LiveInput {
  source: LiveTurn["source"];
  messages: readonly Message[];
  user_model?: UserModel;
  signals?: Signals;
  conversation_id?: string;
  /** For escalations alone. See `LiveEscalation`. */
  user?: string;
  /** A turn that it repeats is not recorded again, and its escalations have the ids that they had. */
  known: Recalled;
  /** Keeps apart two callers who give their conversations the same id. */
  caller?: string;
  /** The id of the failed turn that this one tries again, if any. Its escalations have the ids that they had. */
  retried?: () => Promise<string | undefined>;
  /** The share of the embedder that it uses. */
  share?: string;
  /** Stops a rebuild. The turn itself always ends, so that a user who writes of a crisis and leaves is escalated. */
  signal?: AbortSignal;
  parent?: Context;
  /** See `TurnDependencies`. */
  onGuess?: (plan: Plan) => void;
}

export interface DecidedTurn {
  id: string;
  trace: Trace;
  /** What the turn began with. */
  before: Continuity | undefined;
  /** Call it if the reply model fails. It calls a person where the fallback says to. */
  escalateFailure(): Promise<void>;
  /** Call it once, when the reply has ended. It records the turn. */
  finish(reply?: Omit<ReplyStage, "ms">): void;
}

function since(start: number): number {
  return Math.round((performance.now() - start) * 10) / 10;
}

async function deliverInTime(delivery: Promise<boolean>): Promise<boolean> {
  const done = new AbortController();
  try {
    return await Promise.race([delivery, sleep(DELIVERY_WAIT_MS, false, { signal: done.signal })]);
  } finally {
    done.abort();
  }
}

/** The one way from live traffic into the engine. It writes no reply. */
export async function decideTurn(host: TurnHost, live: LiveService, input: LiveInput): Promise<DecidedTurn> {
  const { source, messages, signals, conversation_id = null, user = null, known, signal } = input;
  const { snapshot, service, release, placement } = live;
  const { shadow, keep_text } = service.content.live;
  const id = known.repeats ?? crypto.randomUUID();
  const [at, started] = [new Date().toISOString(), performance.now()];
  const dependencies = { ...host.dependencies(live, input.share), outlastsEmbedder: true };
  const turnInput = { snapshot, serviceId: service.id, messages, userModel: input.user_model, signals };
  const spans = new TurnSpans(live, input.parent);

  async function deliver(escalation: Escalation, turn: number): Promise<boolean> {
    const { target, cause } = escalation;
    const occasion =
      conversation_id === null
        ? ((await input.retried?.()) ?? id)
        : [input.caller, conversation_id, turn, messages.at(-1)?.text];
    const about = { service: { id: service.id, name: service.content.name }, release, conversation_id, turn };
    const key = contentHash([service.id, occasion, target, cause]).slice(0, 32);
    return deliverInTime(host.deliver({ id: key, ...about, user, turn_id: id, escalation }, live));
  }

  let isCutShort = false;
  try {
    spans.stage("continuity");
    const rebuilt = await rebuildContinuity(turnInput, known, { ...dependencies, signal }).catch(
      (error: unknown) => {
        if (!signal?.aborted) throw error;
        isCutShort = true;
        return { continuity: known.continuity };
      },
    );
    const turn = (rebuilt.continuity?.turn ?? 0) + 1;
    const trace = await runTurn(
      { ...turnInput, ...rebuilt },
      {
        ...dependencies,
        deliver: shadow ? undefined : (raised) => deliver(raised, turn).catch(() => false),
        onEvent: (event) => spans.follow(event),
        onGuess: input.onGuess,
      },
    );
    // It has been escalated, but lacks the turns that were not replayed, so nothing may build on it.
    if (isCutShort) signal?.throwIfAborted();
    const [engine_ms, decided] = [since(started), performance.now()];
    if (source === "gateway" && !shadow) spans.stage("reply");
    return {
      id,
      trace,
      before: rebuilt.continuity,
      async escalateFailure() {
        const { if_reply_fails } = trace.application;
        if (if_reply_fails) await deliver(if_reply_fails, turn);
      },
      finish(reply) {
        const ended: LiveTurn = {
          ...{ id, at, source, release, conversation_id, shadow, keep_text, messages },
          ...(placement && { placement }),
          ...(keep_text && { user_model: input.user_model, signals }),
          trace: reply ? { ...trace, reply: { ...reply, ms: since(decided) } } : trace,
          timings: { engine_ms, total_ms: since(started) },
        };
        spans.end(ended);
        if (!known.repeats) host.record(ended);
      },
    };
  } catch (error) {
    spans.fail();
    throw error;
  }
}
