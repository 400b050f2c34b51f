import { LRUCache } from "lru-cache";
import { perObject } from "@/lib/domain/cache";
import type { BehaviorRef, Trace } from "@/lib/domain/trace";
import { runConversations } from "@/lib/engine";
import type { DraftTarget } from "@/lib/quality/trials/draft-target";
import type { TrialDependencies } from "@/lib/quality/trials/try-message";

export interface Rival {
  behavior: BehaviorRef;
  score: number;
  /** Its trigger that is nearest, or its keyword that matched. */
  phrase: string;
  /** It would apply to these words if the draft did not exist. */
  fires: boolean;
}

function rivalIn({ candidates, selection }: Trace): Rival | null {
  // A behavior that has only conditions applies whatever is said, and so competes for no words.
  const matched = [...candidates.pool, ...candidates.misses]
    .filter(({ score, hits }) => score > 0 || hits.length > 0)
    .map(({ behavior, score, evidence, hits: [hit] }) => ({
      behavior,
      score,
      phrase: hit?.kind === "keyword" ? hit.words.join(", ") : (hit?.trigger ?? evidence[0]?.trigger ?? ""),
      fires: selection.selected.some(({ id }) => id === behavior.id),
    }));
  return matched.sort((a, b) => Number(b.fires) - Number(a.fires) || b.score - a.score)[0] ?? null;
}

/** Rivals do not depend on the draft, so until something is saved an edit costs only its new triggers. */
const foundOn = perObject(() => new LRUCache<string, { rival: Rival | null }>({ max: 10_000 }));

/** For each trigger of the draft, the behavior that would take it as a message, or else come nearest. */
export async function nearestRivals(
  { saved, serviceId, draft }: DraftTarget,
  dependencies: TrialDependencies,
): Promise<(Rival | null)[]> {
  const known = foundOn(saved);
  const keyOf = (text: string): string =>
    JSON.stringify([dependencies.similarity.modelId, serviceId, draft.id, text]);
  const triggers = draft.content.conversation_triggers;
  const behaviors = saved.behaviors.filter(({ id }) => id !== draft.id);
  const turns = runConversations(
    { snapshot: { ...saved, behaviors }, serviceId },
    triggers
      .filter((text) => !known.get(keyOf(text)))
      .map((text) => ({ id: text, turns: [{ role: "user", text }] })),
    { ...dependencies, now: () => performance.now() },
  );
  for await (const { turn, trace } of turns) known.set(keyOf(turn.text), { rival: rivalIn(trace) });
  return triggers.map((text) => known.get(keyOf(text))?.rival ?? null);
}
