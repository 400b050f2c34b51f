import { describeCycle, type PairRule, Precedence } from "@/lib/domain/pair-rule";
import type { Item } from "@/lib/domain/snapshot";
import type { PathProblem } from "../syntax/document";

/** Names each rule that closes a cycle with those above it. One that names a single behavior is reported apart. */
export function findCycles(
  rules: readonly Item<PairRule>[],
  behaviors: readonly Item<{ name: string }>[],
): PathProblem[] {
  const names = new Map(behaviors.map(({ id, content }) => [id, content.name]));
  const precedence = new Precedence();
  return rules.flatMap(({ content }, index) => {
    const cycle =
      content.is_archived || content.winner === content.loser ? undefined : precedence.add(content);
    if (!cycle) return [];
    return { path: ["pair_rules", index], message: describeCycle(cycle.map((id) => names.get(id) ?? id)) };
  });
}
