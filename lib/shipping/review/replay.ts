import { LRUCache } from "lru-cache";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { contentHash, sha256 } from "@/lib/domain/content-hash";
import type { UserModel } from "@/lib/domain/persona";
import type { ScenarioTurn } from "@/lib/domain/scenario";
import { type Snapshot, servicesInUse } from "@/lib/domain/snapshot";
import type { Mode } from "@/lib/domain/spectrum";
import type { BehaviorRef } from "@/lib/domain/trace";
import { runTurn, type TurnDependencies } from "@/lib/engine";
import { isOffered } from "@/lib/engine/light";
import { ScriptedConversation } from "@/lib/quality/scenarios/scripted-conversation";

/** A conversation from anywhere, ready to be played again. */
export interface Replayable {
  /** `kind` is `conversation`, `scenario`, `example`, `counter_example`, or the caller's own. */
  source: { kind: string; id: string; name: string };
  service_id: string;
  user_model: UserModel;
  script: { opening: string; turns: Omit<ScenarioTurn, "expect">[] };
}

export interface TurnOutcome {
  /** Winner first. */
  selected: BehaviorRef[];
  unsure: BehaviorRef[];
  mode: Mode | null;
  tools: string[];
  fixed_reply: string | null;
  prompt_hash: string;
}

const SILENCE: TurnOutcome = {
  selected: [],
  unsure: [],
  mode: null,
  tools: [],
  fixed_reply: null,
  prompt_hash: "",
};

/** No reply is written: later turns see a fixed reply, else the recorded one. Nothing fires on an absent service. */
async function play(
  { service_id: serviceId, user_model, script }: Omit<Replayable, "source">,
  snapshot: Snapshot,
  dependencies: TurnDependencies,
): Promise<TurnOutcome[]> {
  if (servicesInUse(snapshot, [serviceId]).length === 0) return script.turns.map(() => SILENCE);
  const outcomes: TurnOutcome[] = [];
  let current = new ScriptedConversation(script.opening, user_model);
  for (const { text, signals, reply, later } of script.turns) {
    if (later) current = current.later();
    const { messages, userModel, continuity } = current;
    messages.push({ role: "user", text });
    const input = { snapshot, serviceId, messages, userModel, signals, continuity, explain: 0 };
    const { selection, application, end } = await runTurn(input, dependencies);
    const fixed_reply = application.fixed_reply?.text ?? null;
    const tools = application.tools.filter(isOffered).map(({ name }) => name);
    outcomes.push({
      selected: selection.selected,
      unsure: selection.verdicts.flatMap(({ outcome, behavior }) => (outcome === "unsure" ? behavior : [])),
      mode: selection.mode,
      tools,
      fixed_reply,
      prompt_hash: sha256(application.prompt),
    });
    current.endTurn(end, fixed_reply ?? reply);
  }
  return outcomes;
}

const playedOn = perObject(() => new LRUCache<string, TurnOutcome[]>({ max: 5_000 }));

/** For the local selector, which always decides alike: a conversation is played once on each snapshot. */
export async function replay(
  one: Omit<Replayable, "source">,
  snapshot: Snapshot,
  dependencies: Omit<TurnDependencies, "selectorModel" | "replyModel">,
): Promise<TurnOutcome[]> {
  const key = contentHash([dependencies.similarity.modelId, one.service_id, one.user_model, one.script]);
  return cachedOnceDone(playedOn(snapshot), key, () => play(one, snapshot, dependencies));
}
