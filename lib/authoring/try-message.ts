import type { Behavior } from "@/lib/domain/behavior";
import { type Item, withDraft } from "@/lib/domain/snapshot";
import type { BehaviorRef, Miss, Scored, Verdict } from "@/lib/domain/trace";
import { runTurn } from "@/lib/engine/run-turn";
import type { Studio } from "@/lib/studio/studio";

/** How far a draft got on one message, and which other behaviors were selected. */
export type Trial = { others: BehaviorRef[] } & (
  | { reached: "selection"; scored: Scored; verdict: Verdict }
  | { reached: "scoring"; scored: Miss }
  | { reached: "nothing" }
);

/** Runs one message under the local selector, as if the draft were saved, active and on that service. */
export async function tryMessage(
  studio: Studio,
  draft: Item<Behavior>,
  serviceId: string,
  text: string,
): Promise<Trial> {
  const content = { ...draft.content, is_active: true, is_archived: false, applied_to_services: [serviceId] };
  const snapshot = withDraft(await studio.workspace(), { ...draft, content });
  const { candidates, selection } = await runTurn(
    { snapshot, serviceId, messages: [{ role: "user", text }], explain: Number.POSITIVE_INFINITY },
    { similarity: studio.models.similarity.turns, now: () => performance.now() },
  );

  const isDraft = ({ behavior }: { behavior: BehaviorRef }): boolean => behavior.id === draft.id;
  const others = selection.selected.filter(({ id }) => id !== draft.id);
  const candidate = candidates.pool.find(isDraft);
  const verdict = selection.verdicts.find(isDraft);
  if (candidate && verdict) return { reached: "selection", scored: candidate, verdict, others };
  const miss = candidates.misses.find(isDraft);
  return miss ? { reached: "scoring", scored: miss, others } : { reached: "nothing", others };
}
