import type { Behavior } from "@/lib/domain/behavior";
import { isInside } from "@/lib/domain/phrase";
import type { Overlap } from "./overlap";
import type { Ranking } from "./who-wins";

export type Side = "a" | "b";

export type Suggestion =
  /** Change the side's nearest trigger. */
  | { fix: "reword" | "delete"; side: Side }
  /** Record a winner: the given side, or the author's choice. */
  | { fix: "rule"; side: Side | null; because: "protected" | "narrower" | "same_topic" };

/** With this many close pairs of triggers, two behaviors share a topic, and no one rewording parts them. */
const SAME_TOPIC = 3;

interface PairFacts {
  a: Behavior;
  b: Behavior;
  overlap: Overlap;
  ranking: Ranking;
  closePairs: number;
}

/** Never changes a trigger of a protected behavior. */
export function suggestFix({ a, b, overlap, ranking, closePairs }: PairFacts): Suggestion {
  const size = { a: a.conversation_triggers.length, b: b.conversation_triggers.length };
  const editable = (["b", "a"] as const).filter((side) => !overlap[side].protected);
  // The side with more triggers loses least by giving one up.
  const [side] = editable.sort((one, other) => size[other] - size[one]);
  if (!side) return { fix: "rule", side: ranking.first, because: "protected" };
  if (overlap.kind === "identical") return { fix: size[side] > 1 ? "delete" : "reword", side };

  if (editable.length === 2) {
    if (isInside(overlap.a.trigger, overlap.b.trigger))
      return { fix: "rule", side: "b", because: "narrower" };
    if (isInside(overlap.b.trigger, overlap.a.trigger))
      return { fix: "rule", side: "a", because: "narrower" };
  }
  return closePairs >= SAME_TOPIC
    ? { fix: "rule", side: ranking.first, because: "same_topic" }
    : { fix: "reword", side };
}
