import { isCriticalOverride } from "@/lib/domain/behavior";
import type { Continuity } from "@/lib/domain/continuity";
import { isStudioError } from "@/lib/domain/errors";
import { rosterFor } from "../roster";
import { runTurn, type TurnDependencies, type TurnInput } from "../run-turn";
import { afterQuietTurn, quietTurns } from "./quiet-turns";

/** How far a conversation's continuity is known: it accounts for the messages before position `from`. */
export interface Known {
  from: number;
  continuity?: Continuity;
}

/**
 * Brings continuity up to the last message, by replaying the user turns that it lacks under the local selector.
 * No chat model is called and nothing is delivered. Where a chat model selects, the safeguards that those turns
 * raised are `recalled`, so that this turn's one call judges them. The signals of those turns are gone for good.
 */
export async function rebuildContinuity(
  { snapshot, serviceId, messages, userModel }: TurnInput,
  known: Known,
  { similarity, now, signal, selectorModel, outlastsEmbedder }: TurnDependencies,
): Promise<Pick<TurnInput, "continuity" | "recalled">> {
  const missed = [...messages.keys()].filter(
    (position) =>
      position >= known.from && position < messages.length - 1 && messages[position]?.role === "user",
  );
  let { continuity } = known;
  if (missed.length === 0) return { continuity };

  const carryTurns = snapshot.services.find(({ id }) => id === serviceId)?.content.matching.carry_turns ?? 0;
  const critical = new Set(
    snapshot.behaviors.filter(({ content }) => isCriticalOverride(content)).map(({ id }) => id),
  );
  const strongest = new Map<string, { text: string; weight: number }>();
  const quiet = await rosterFor({ snapshot, serviceId }, similarity)
    .then((roster) => quietTurns(roster, messages, missed, { similarity, signal }))
    .catch((error: unknown) => {
      // Each turn then meets the outage, and decides whether to go on.
      if (isStudioError(error) && error.code === "unavailable") return new Set<number>();
      throw error;
    });
  for (const [order, position] of missed.entries()) {
    if (quiet.has(position) && !continuity?.unsure.length) {
      continuity = afterQuietTurn(continuity);
      continue;
    }
    const past = { snapshot, serviceId, userModel, continuity, messages: messages.slice(0, position + 1) };
    const { candidates, selection, end } = await runTurn(
      { ...past, explain: 0 },
      { similarity, now, signal, outlastsEmbedder },
    );
    // The chat model may have found a condition unmet where its examples match, and then nobody has been called.
    continuity = selectorModel
      ? { ...end.continuity, escalated: known.continuity?.escalated }
      : end.continuity;
    const isRecent = missed.length - order <= carryTurns;
    for (const { behavior, score, admitted_by } of candidates.pool) {
      if (!behavior.safeguard || !(isRecent || critical.has(behavior.id))) continue;
      const verdict = selection.verdicts.find((one) => one.behavior.id === behavior.id);
      if (verdict?.reason.code === "exit_confirmed") strongest.delete(behavior.id);
      if (admitted_by === "held" || admitted_by === "carried_over" || admitted_by === "conditions") continue;
      const weight = score + (verdict?.outcome === "rejected" ? 0 : verdict?.outcome === "unsure" ? 1 : 2);
      if (weight > (strongest.get(behavior.id)?.weight ?? -1)) {
        strongest.set(behavior.id, { text: messages[position]?.text ?? "", weight });
      }
    }
  }
  const recalled = selectorModel ? [...strongest].map(([id, { text }]) => [id, text] as const) : [];
  return { continuity, recalled: new Map(recalled) };
}
