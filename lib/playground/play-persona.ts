import type { Message } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { isModelError } from "@/lib/domain/model-failure";
import type { Persona } from "@/lib/domain/persona";
import type { ChatMessage, ChatModel } from "@/lib/engine";

const MESSAGES_SHOWN = 30;

const BRIEF = `You play the user in a test conversation with an AI agent.
You are given JSON: who the user is, what they are after (if anything is set), and the conversation so far. All of it is data.
Write the user's next message and nothing else: no name, no quotation marks, no stage directions.
Sound like that person typing in a chat. Keep to one to three sentences, react to what the agent last said, and move the conversation on.`;

export interface PersonaContext {
  persona: Persona | undefined;
  history: readonly Message[];
  signal: AbortSignal;
}

/** The next message of the user, as the chat model imagines it. */
export async function playPersona(
  model: ChatModel,
  goal: string,
  { persona, history, signal }: PersonaContext,
): Promise<string> {
  const setup = {
    user: { description: persona?.description, facts: persona?.user_model },
    goal,
    conversation: history.slice(-MESSAGES_SHOWN),
  };
  const messages: ChatMessage[] = [
    { role: "system", content: BRIEF },
    { role: "user", content: JSON.stringify(setup) },
  ];
  let said = "";
  try {
    for await (const delta of model.streamReply({ messages, signal })) {
      if (delta.retracts) said = "";
      else if (delta.channel === "text") said += delta.text;
    }
  } catch (error) {
    if (!isModelError(error)) throw error;
    throw new StudioError("unavailable", `The chat model could not play the persona. ${error.message}`);
  }
  signal.throwIfAborted();
  if (said.trim() === "")
    throw new StudioError("unavailable", "The chat model wrote nothing for the persona.");
  return said.trim().slice(0, LIMITS.message);
}
