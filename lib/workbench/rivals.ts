import type { DraftTarget } from "@/lib/authoring/draft-target";
import type { TrialDependencies } from "@/lib/authoring/try-message";
import type { BehaviorRef, Trace } from "@/lib/domain/trace";
import { runConversations } from "@/lib/engine/run-conversation";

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

/** For each trigger of the draft, the behavior that would take it as a message, or else come nearest. */
export async function nearestRivals(
  { snapshot, serviceId, draft }: DraftTarget,
  dependencies: TrialDependencies,
): Promise<(Rival | null)[]> {
  const behaviors = snapshot.behaviors.filter(({ id }) => id !== draft.id);
  const turns = runConversations(
    { snapshot: { ...snapshot, behaviors }, serviceId },
    draft.content.conversation_triggers.map((text) => ({ id: text, turns: [{ role: "user", text }] })),
    { ...dependencies, now: () => performance.now() },
  );
  const rivals: (Rival | null)[] = [];
  for await (const { trace } of turns) rivals.push(rivalIn(trace));
  return rivals;
}
