import type { Conversation } from "@/db/conversation-store";
import type { ScriptTurn } from "@/lib/domain/script";
import type { Workspace } from "@/lib/domain/snapshot";
import { withFacts } from "@/lib/engine/light";
import type { Plan } from "@/lib/playground/start-conversation";
import { scriptFrom } from "@/lib/workspace/scripts";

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

interface Branching {
  number: number;
  text: string;
  withLater: boolean;
  /** Repeats what someone did by hand on these turns: ending an override, and confirming a tool. */
  withActions: boolean;
}

function withoutActions({
  signals: { end_overrides: _ended, confirmed_tools: _confirmed, ...signals },
  ...turn
}: ScriptTurn): ScriptTurn {
  return { ...turn, signals };
}

/** The turns before `number` as they were, then `text` in its place, then perhaps the later messages. */
export function branchPlan(
  conversation: Conversation,
  { number, text, withLater, withActions }: Branching,
): Plan {
  const { id, service_id, persona_id, user_model, runs_on, pinned, opening, turns } = conversation;
  const played = scriptFrom(turns.slice(number - 1), "drop");
  const [edited, ...later] = withActions ? played : played.map(withoutActions);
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

export function rememberedIn({ turns }: Conversation): string[] {
  return [...new Set(turns.flatMap(({ trace }) => trace.end.remember ?? []))];
}

/** The same user's next conversation, with what this one remembered, as an app would send it. */
export function laterPlan(conversation: Conversation, { personas }: Workspace): Plan {
  const { id, service_id, persona_id, user_model, runs_on, pinned } = conversation;
  const persona = personas.find((one) => one.id === persona_id)?.content;
  const { memories } = withFacts({ ...persona?.user_model, ...user_model }, rememberedIn(conversation));
  return {
    ...{ service_id, persona_id, runs_on, pinned },
    user_model: { ...user_model, memories },
    origin: { id, kind: "later", shared_turns: 0 },
  };
}
