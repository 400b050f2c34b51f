import { z } from "zod";
import {
  type Amendment,
  appendTurn,
  type ConversationSetup,
  readAmendment,
  readPast,
  resumeConversation,
} from "@/db/conversation-store";
import { messageTextSchema, signalsSchema, titleFrom } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { runsOnSchema } from "@/lib/domain/runs-on";
import { MAX_TURNS } from "@/lib/domain/script";
import type { TurnEvent } from "@/lib/domain/trace";
import type { StoresAnd } from "@/lib/workspace/stores";
import { nextMessage, SPEAKERS } from "./next-message";
import { replyOf } from "./replies";
import { runStoppably } from "./run-stoppably";
import { exclusively } from "./running-turns";
import { dependenciesFor, snapshotFor } from "./snapshot";
import { historyOf, personaOf, turnInput } from "./turn-input";

const EXPLAINED_BEHAVIORS = 100;

export const turnRequestSchema = z
  .object({
    /** Who supplies the message: the sender, the conversation's script, or the chat model as the persona. */
    speaker: z.enum(SPEAKERS).default("user"),
    /** The user's message, or what the persona is after. */
    text: messageTextSchema.trim().default(""),
    signals: signalsSchema.default({}),
    /** How many turns the sender has seen. With 0, this turn begins the conversation. */
    after_turn: z.int().min(0),
    /** The first turn fixes the service, the persona and what it runs on: by default, the drafts. */
    runs_on: runsOnSchema.optional(),
    service_id: idSchema,
    persona_id: idSchema.nullable().default(null),
  })
  .refine(({ speaker, text }) => speaker !== "user" || text !== "", {
    path: ["text"],
    message: "cannot be empty",
  });
export type TurnRequest = z.infer<typeof turnRequestSchema>;

/** The user's message, then the engine's events. */
export type ProgressEvent = { type: "spoken"; text: string } | TurnEvent;

/** A turn's stream ends with `saved` or `failed`. */
export type PlaygroundEvent =
  | ProgressEvent
  | { type: "saved"; amendment: Amendment }
  | { type: "failed"; status: number; detail: string };

interface Sender {
  name: string;
  /** Aborts when nobody is listening any more. */
  left: AbortSignal;
  onEvent: (event: ProgressEvent) => void;
}

/** Runs one turn and saves it. If it throws, the conversation is as it was. */
export async function playTurn(
  studio: StoresAnd<"models">,
  id: string,
  request: TurnRequest,
  sender: Sender,
): Promise<Amendment> {
  const { database, models } = studio;
  const { after_turn, service_id, persona_id, runs_on = "drafts" } = request;
  if (after_turn >= MAX_TURNS) {
    throw new StudioError("too_large", `A conversation holds at most ${MAX_TURNS} turns. Start a new one.`);
  }
  return exclusively(studio, id, async (stop) => {
    const earlier = await resumeConversation(database, id, after_turn);
    const blank = { title: "", user_model: {}, pinned: null, origin: null, opening: "", script: [] };
    const setup: ConversationSetup = earlier ?? {
      ...blank,
      id,
      service_id,
      persona_id,
      runs_on,
      author: sender.name,
    };
    const past = await readPast(database, id, after_turn);
    const snapshot = await snapshotFor(studio, setup);
    const { text, played_by, reply, script, ...message } = await nextMessage(request, {
      script: setup.script,
      model: models.chat,
      persona: personaOf(snapshot, setup),
      history: historyOf(setup, past),
      signal: AbortSignal.any([stop.signal, sender.left]),
    });
    sender.onEvent({ type: "spoken", text });
    const signals = { ...message.signals, ...earlier?.next_signals };
    const trace = await runStoppably(
      { ...turnInput(snapshot, setup, past, { text, signals }), explain: EXPLAINED_BEHAVIORS },
      {
        ...dependenciesFor(studio, snapshot),
        replyModel: reply ? undefined : models.chat,
        onEvent: sender.onEvent,
      },
      { stop, left: sender.left },
    );
    await appendTurn(
      database,
      { ...setup, script, title: setup.title || titleFrom(text) },
      {
        number: after_turn + 1,
        text,
        played_by,
        signals,
        reply: replyOf(trace, reply),
        stopped: stop.signal.aborted && Boolean(trace.reply?.model),
        trace,
      },
      { begins: !earlier },
    );
    return readAmendment(database, id, after_turn + 1);
  });
}
