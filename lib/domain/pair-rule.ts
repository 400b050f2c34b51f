import { z } from "zod";
import { idSchema, noteSchema, text } from "./fields";
import { LIMITS } from "./limits";

/** Records which of two behaviors, by id, goes first when both apply. */
export const pairRuleSchema = z.strictObject({
  winner: idSchema,
  loser: idSchema,
  reason: noteSchema,
  /** Of both sides' triggers when the rule was recorded. A rule with none settles its pair whatever they are. */
  fingerprint: text(LIMITS.name).default(""),
  is_archived: z.boolean().default(false),
});
export type PairRule = z.infer<typeof pairRuleSchema>;

type Ranking = Pick<PairRule, "winner" | "loser">;

export function isAbout({ winner, loser }: Ranking, a: string, b: string): boolean {
  return (winner === a && loser === b) || (winner === b && loser === a);
}

/** The rules in force, as a graph that stays free of cycles. */
export class Precedence {
  private readonly beats = new Map<string, string[]>();

  /** Takes the rule, unless it would close a cycle. Then gives the ids around it, from its winner back to its winner. */
  add({ winner, loser }: Ranking): string[] | undefined {
    const reachedFrom = new Map([[loser, winner]]);
    for (const id of reachedFrom.keys()) {
      if (id === winner) {
        const cycle = [winner];
        do cycle.unshift(reachedFrom.get(cycle[0] ?? winner) ?? winner);
        while (cycle[0] !== winner);
        return cycle;
      }
      for (const next of this.beats.get(id) ?? []) if (!reachedFrom.has(next)) reachedFrom.set(next, id);
    }
    this.beats.set(winner, [...(this.beats.get(winner) ?? []), loser]);
    return undefined;
  }
}

export function describeCycle(names: readonly string[]): string {
  return `would make a circle in which nothing goes first: ${names.map((name) => `"${name}"`).join(" over ")}`;
}
