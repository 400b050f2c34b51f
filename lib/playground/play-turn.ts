import { z } from "zod";
import {
  appendTurn,
  type Conversation,
  type ConversationSetup,
  readConversation,
  resumeConversation,
  type Turn,
} from "@/db/conversation-store";
import { type Message, messageTextSchema } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { UserModel } from "@/lib/domain/persona";
import type { Workspace } from "@/lib/domain/snapshot";
import type { TurnEvent } from "@/lib/domain/trace";
import { runTurn } from "@/lib/engine/run-turn";
import type { Studio } from "@/lib/studio/studio";
import { exclusively } from "./running-turns";

const EXPLAINED_BEHAVIORS = 100;
const TITLE_LENGTH = 80;
const MAX_TURNS = LIMITS.messagesPerConversation / 2;

export const spokenTextSchema = messageTextSchema.trim().min(1, "cannot be empty");

export const turnRequestSchema = z.object({
  text: spokenTextSchema,
  /** How many turns the sender has seen. With 0, this turn begins the conversation. */
  after_turn: z.int().min(0),
  /** The first turn fixes the service and the persona. */
  service_id: idSchema,
  persona_id: idSchema.nullable().default(null),
});
export type TurnRequest = z.infer<typeof turnRequestSchema>;

/** A turn's stream is the engine's events, then one of these two. */
export type PlaygroundEvent =
  | TurnEvent
  | { type: "saved"; conversation: Conversation }
  | { type: "failed"; status: number; detail: string };

interface Sender {
  name: string;
  /** Aborts when nobody is listening any more. */
  left: AbortSignal;
  onEvent: (event: TurnEvent) => void;
}

function titleFrom(text: string): string {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.slice(0, TITLE_LENGTH).join("") + (characters.length > TITLE_LENGTH ? "…" : "");
}

function messagesOf({ text, reply }: Turn): Message[] {
  const asked: Message = { role: "user", text };
  return reply ? [asked, { role: "assistant", text: reply.text }] : [asked];
}

function userModelOf({ personas }: Workspace, personaId: string | null): UserModel | undefined {
  if (personaId === null) return undefined;
  const persona = personas.find(({ id }) => id === personaId);
  if (!persona) throw new StudioError("not_found", `There is no persona with the id "${personaId}".`);
  return persona.content.user_model;
}

/** Leaving ends the reply but never the stages before it, so that the turn is still saved. */
function relayEvents({ left, onEvent }: Sender, stop: AbortController): Sender["onEvent"] {
  let replying = false;
  function stopIfUnheard(): void {
    if (replying && left.aborted) stop.abort();
  }
  left.addEventListener("abort", stopIfUnheard);
  return (event) => {
    replying = event.type === "application" || event.type === "reply_delta";
    onEvent(event);
    stopIfUnheard();
  };
}

/** Runs one turn on the latest versions and saves it. If it throws, the conversation is as it was. */
export async function playTurn(
  studio: Studio,
  id: string,
  request: TurnRequest,
  sender: Sender,
): Promise<Conversation> {
  const { database, models } = studio;
  const { text, after_turn, service_id, persona_id } = request;
  if (after_turn >= MAX_TURNS) {
    throw new StudioError("too_large", `A conversation holds at most ${MAX_TURNS} turns. Start a new one.`);
  }
  return exclusively(studio, id, async (stop) => {
    const earlier = await resumeConversation(database, id, after_turn);
    const setup: ConversationSetup = earlier ?? {
      id,
      title: titleFrom(text),
      service_id,
      persona_id,
      author: sender.name,
    };
    const { turns = [], next_signals: signals = {} } = earlier ?? {};
    const workspace = await studio.workspace();
    const trace = await runTurn(
      {
        snapshot: workspace,
        serviceId: setup.service_id,
        messages: [...turns.flatMap(messagesOf), { role: "user", text }],
        userModel: userModelOf(workspace, setup.persona_id),
        signals,
        continuity: turns.at(-1)?.trace.end.continuity,
        explain: EXPLAINED_BEHAVIORS,
      },
      {
        ...models.turnDependencies(),
        replyModel: models.chat,
        signal: stop.signal,
        onEvent: relayEvents(sender, stop),
      },
    );
    await appendTurn(database, setup, {
      number: after_turn + 1,
      text,
      signals,
      reply: trace.reply?.text ? { by: "model", text: trace.reply.text } : null,
      stopped: stop.signal.aborted && trace.reply !== undefined,
      trace,
    });
    return readConversation(database, id);
  });
}
