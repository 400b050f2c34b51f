import type { Conversation } from "@/db/conversation-store";
import { scriptFrom } from "@/lib/playground/scripts";
import type { Plan } from "@/lib/playground/start-conversation";

/** The whole conversation again, on the latest versions. */
export function rerunPlan(conversation: Conversation, replies: "keep" | "drop"): Plan {
  const { id, service_id, persona_id, user_model, opening, turns, script } = conversation;
  return {
    service_id,
    persona_id,
    user_model,
    pinned: null,
    origin: { id, kind: "rerun", shared_turns: 0 },
    script: { opening, turns: [...scriptFrom(turns, replies), ...script] },
  };
}

/** The turns before `number` as they were, then `text` in its place, then perhaps the later messages. */
export function branchPlan(
  conversation: Conversation,
  number: number,
  text: string,
  withLater: boolean,
): Plan {
  const { id, service_id, persona_id, user_model, runs_on, pinned, opening, turns } = conversation;
  const [edited, ...later] = scriptFrom(turns.slice(number - 1), "drop");
  return {
    service_id,
    persona_id,
    user_model,
    runs_on,
    pinned,
    origin: { id, kind: "branch", shared_turns: number - 1 },
    script: { opening, turns: [{ text, signals: edited?.signals ?? {} }, ...(withLater ? later : [])] },
  };
}
