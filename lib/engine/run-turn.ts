import type { Continuity } from "@/lib/domain/continuity";
import type { Message, Signals } from "@/lib/domain/conversation";
import { isStudioError, StudioError } from "@/lib/domain/errors";
import type { ModelFailure } from "@/lib/domain/model-failure";
import type { UserModel } from "@/lib/domain/persona";
import { modeOf } from "@/lib/domain/spectrum";
import {
  type ApplicationStage,
  foldEvent,
  type SelectionStage,
  type Trace,
  type TurnEvent,
} from "@/lib/domain/trace";
import { apply, type Deliver } from "./application/apply";
import { toolContinuity } from "./application/offer-tools";
import { ReplyWriter } from "./application/write-reply";
import { describePool, type Explain } from "./candidates/describe-pool";
import { formPool, type PoolEntry } from "./candidates/form-pool";
import { type ScoredTurn, scoreTurn } from "./candidates/score-turn";
import { type Carried, NEW_CONVERSATION, openTurn } from "./continuity/open-turn";
import type { ChatModel, Similarity } from "./ports";
import { type Roster, rosterFor, type Target } from "./roster";
import { closeTurn } from "./selection/close-turn";
import { weighTurn } from "./selection/confidence";
import { escalatedAfter, judgeConditions } from "./selection/escalation-conditions";
import { handOver } from "./selection/hand-over";
import type { WeighedTurn } from "./selection/judgement";
import { verdictsOf } from "./selection/order";
import { type Selection, select } from "./selection/select";
import type { TurnContext } from "./turn-context";
import { withoutEmbedder } from "./without-embedder";

export interface TurnInput extends Target {
  /** The conversation so far. The last message is the user's. */
  messages: readonly Message[];
  userModel?: UserModel;
  signals?: Signals;
  /** From the trace of the turn before. */
  continuity?: Continuity;
  /** Given when the continuity was rebuilt from the history. See `Carried.recalled`. */
  recalled?: ReadonlyMap<string, string>;
  explain?: Explain;
}

/** What a reply is written under. A trace is one. */
export interface Plan {
  selection: Pick<SelectionStage, "selected">;
  application: Omit<ApplicationStage, "ms">;
}

export interface TurnDependencies {
  similarity: Similarity;
  /** Without one, the local selector decides. */
  selectorModel?: ChatModel;
  /** Without one, the turn ends at the prompt, unless a guard fixes the reply. */
  replyModel?: ChatModel;
  /** Without it, as in a simulation, escalations are only recorded. */
  deliver?: Deliver;
  /** For live traffic: while the embedder is down the turn goes on, degraded. Otherwise it fails. */
  outlastsEmbedder?: boolean;
  /** Milliseconds, from any origin. */
  now: () => number;
  signal?: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
  /** For a caller that writes the reply, on a service that starts it early: the local selector's plan, while the model judges. */
  onGuess?: (plan: Plan) => void;
}

/**
 * The one pipeline: rank, select, apply. A chat model's failure is recorded in the trace and never thrown.
 * An abort throws, unless the reply has begun, which then ends where it is.
 */
export async function runTurn(input: TurnInput, dependencies: TurnDependencies): Promise<Trace> {
  if (input.messages.at(-1)?.role !== "user") {
    throw new StudioError("invalid", "A turn needs a conversation that ends with the user's message.");
  }
  const { replyModel: model, signal, now } = dependencies;
  const writer = new ReplyWriter({ model, messages: input.messages, signal, now });
  try {
    return await runStages(input, dependencies, writer);
  } catch (error) {
    if (!dependencies.outlastsEmbedder || !isStudioError(error) || error.code !== "unavailable") throw error;
    // The embedder is last used before any reply is written or any escalation delivered, so neither happens twice.
    const similarity = withoutEmbedder(dependencies.similarity.modelId);
    const outage = { cause: "embedder_down", detail: error.message } as const;
    return await runStages(input, { ...dependencies, similarity }, writer, outage);
  } finally {
    writer.cancelEarly();
  }
}

/** The steps that use the embedder. No threshold has a say in them. */
const MEASURES = { scoreTurn, weighTurn };
export type Measures = typeof MEASURES;

interface Deciding extends Pick<TurnDependencies, "similarity" | "selectorModel" | "signal"> {
  measures?: Measures;
  onPool?: (scored: ScoredTurn, pool: PoolEntry[]) => void;
  /** Gets what the local selector would decide, while a chat model is asked. */
  meanwhile?: (turn: WeighedTurn, local: Selection) => Promise<void>;
}

/** Stages 1 and 2, for `runTurn` and for a replay, which needs no prompt. */
export async function decideTurn(
  roster: Roster,
  carried: Carried,
  context: TurnContext,
  { similarity, selectorModel, signal, measures = MEASURES, onPool, meanwhile }: Deciding,
): Promise<[WeighedTurn, Selection]> {
  const scored = await measures.scoreTurn(roster, carried, context, similarity);
  signal?.throwIfAborted();
  async function pooled(): Promise<PoolEntry[]> {
    const pool = formPool(scored, selectorModel !== undefined);
    onPool?.(scored, pool);
    return pool;
  }
  // The worker weighs while this thread forms the pool.
  const [confidences, pool] = await Promise.all([measures.weighTurn(scored, similarity), pooled()]);
  const turn = { ...scored, pool, confidences };
  return [turn, await select(turn, selectorModel, signal, meanwhile?.bind(null, turn))];
}

async function runStages(
  input: TurnInput,
  dependencies: TurnDependencies,
  writer: ReplyWriter,
  outage?: ModelFailure,
): Promise<Trace> {
  const { messages, userModel = {}, signals = {}, continuity = NEW_CONVERSATION, explain = 3 } = input;
  const { similarity, replyModel, deliver, now, onEvent, onGuess } = dependencies;
  let trace: Partial<Trace> = {};
  function emit(event: TurnEvent): void {
    trace = foldEvent(trace, event);
    onEvent?.(event);
  }

  const roster = await rosterFor(input, similarity);
  const { id, version, content: service } = roster.service;
  const carried = { ...openTurn(roster, continuity, signals), recalled: input.recalled };
  const rebuilt = input.recalled && ({ rebuilt: true } as const);
  emit({ type: "started", turn: carried.turn, service: { id, version, name: service.name }, ...rebuilt });
  const lap = stopwatch(now);

  function onPool(scored: ScoredTurn, pool: PoolEntry[]): void {
    emit({ type: "candidates", candidates: { ...describePool(scored, pool, explain), ms: lap() } });
  }
  async function withConditions(
    turn: WeighedTurn,
    { rulings, ...judged }: Selection,
  ): Promise<Omit<Selection, "rulings">> {
    const conditions = await judgeConditions(turn, { ...judged, rulings }, similarity);
    return { ...judged, degraded: outage ?? judged.degraded, ...(conditions.length > 0 && { conditions }) };
  }
  /** It delivers nothing, and supposes that what the turn escalates will arrive. */
  async function guess(turn: WeighedTurn, local: Selection): Promise<void> {
    const selection = await withConditions(turn, local);
    const application = await apply(handOver(turn, selection), deliver && (async () => true));
    if (application.fixed_reply) return;
    writer.startEarly(service, application);
    onGuess?.({ selection: { selected: selectedBy(local) }, application });
  }
  // Where nobody follows the turn, as in a test, nobody waits for a first word.
  const startsEarly = service.live.reply_early && (onGuess || (replyModel && onEvent));
  const deciding = { ...dependencies, onPool, meanwhile: startsEarly ? guess : undefined };
  const [turn, judged] = await decideTurn(roster, carried, { messages, userModel, signals }, deciding);
  const selection = await withConditions(turn, judged);
  const { decision, ...how } = selection;
  const selected = selectedBy(selection);
  const mode = selected[0] ? modeOf(selected[0].stop) : null;
  emit({
    type: "selection",
    selection: { ...how, verdicts: verdictsOf(decision), selected, mode, ms: lap() },
  });

  const application = await apply(handOver(turn, selection), deliver);
  emit({ type: "application", application: { ...application, ms: lap() } });

  const reply = await writer.write(service, application, (delta) => emit({ type: "reply_delta", ...delta }));
  if (reply) emit({ type: "reply", reply: { ...reply, ms: lap() } });

  const state = how.state_change?.to ?? carried.state.value;
  const end = closeTurn(turn, decision, {
    state,
    ...toolContinuity(application, continuity),
    ...escalatedAfter(turn, how.conditions ?? []),
  });
  emit({ type: "finished", end });
  return trace as Trace;
}

function selectedBy({ decision }: Selection): SelectionStage["selected"] {
  return decision.applied.map(({ entry }) => entry.member.ref);
}

/** Each call gives the time since the one before. */
function stopwatch(now: () => number): () => number {
  let last = now();
  return () => {
    const started = last;
    last = now();
    return Math.round((last - started) * 10) / 10;
  };
}
