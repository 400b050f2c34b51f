import { StudioError } from "@/lib/domain/errors";
import type { ScriptTurn } from "@/lib/domain/script";
import type { ChatModel } from "@/lib/engine";
import { type PersonaContext, playPersona } from "./play-persona";

export const SPEAKERS = ["user", "script", "persona"] as const;

interface Sources extends PersonaContext {
  script: ScriptTurn[];
  model: ChatModel | undefined;
}

interface NextMessage extends ScriptTurn {
  played_by: string | null;
  /** What is left of the script afterwards. */
  script: ScriptTurn[];
}

/** The user's side of a turn, from whichever speaker the request names. */
export async function nextMessage(
  { speaker, text, signals }: ScriptTurn & { speaker: (typeof SPEAKERS)[number] },
  { script, model, ...setup }: Sources,
): Promise<NextMessage> {
  if (speaker === "user") return { text, signals, played_by: null, script };
  if (speaker === "persona") {
    if (!model)
      throw new StudioError("invalid", "Playing a persona needs a chat model. Connect one in Settings.");
    return { text: await playPersona(model, text, setup), signals, played_by: model.name, script };
  }
  const [next, ...rest] = script;
  if (!next) throw new StudioError("conflict", "This conversation has no turns left to play.");
  return { ...next, played_by: null, script: rest };
}
