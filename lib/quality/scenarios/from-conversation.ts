import type { Conversation, Turn } from "@/db/conversation-store";
import { type Expectations, expectationsSchema, type Scenario, scenarioSchema } from "@/lib/domain/scenario";
import { scriptFrom } from "@/lib/workspace/scripts";

const NOTHING = expectationsSchema.parse({});

/** What happened on the turn. If it is marked wrong, that what applied should not have. */
export function expectationsFrom({ mark, trace: { selection } }: Turn): Expectations {
  const ids = selection.selected.map(({ id }) => id);
  if (mark === "wrong") return { ...NOTHING, not_selected: ids };
  const mode = selection.mode === null ? "none" : selection.mode === "MERGE" ? "merge" : "overwrite";
  const isMet = selection.conditions?.some(({ calls }) => calls);
  return { ...NOTHING, selected: ids, mode, ...(isMet && { escalation: "condition_met" }) };
}

/** The conversation up to `turn`, with the agent's earlier replies scripted so that it runs the same way again. */
export function scenarioFrom(conversation: Conversation, turn: Turn, expect: Expectations): Scenario {
  const { service_id, persona_id, user_model, opening } = conversation;
  const script = scriptFrom(conversation.turns.slice(0, turn.number), "keep");
  const turns = script.map(({ reply, ...said }, index) =>
    index === script.length - 1 ? { ...said, expect } : { ...said, ...(reply && { reply }), expect: NOTHING },
  );
  const setup = { name: "Untitled", service: service_id, persona: persona_id, user_model, opening };
  return { ...scenarioSchema.parse(setup), turns };
}
