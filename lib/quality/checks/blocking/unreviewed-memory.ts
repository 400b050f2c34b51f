import { type Behavior, isProtected } from "@/lib/domain/behavior";
import { forerunnersOf, testsMemories } from "@/lib/domain/conditions";
import { compare } from "@/lib/engine/light";
import type { Check, Fault } from "../check";

/** Whether having the fact can turn one of the behavior's conditions, either way. */
function tests({ conditions }: Behavior, fact: string): boolean {
  const holds = (rule: (typeof conditions.rules)[number], memories: string[]): boolean =>
    compare(rule, memories, { emotionTiers: [] });
  return conditions.rules.some((rule) => testsMemories(rule) && holds(rule, [fact]) !== holds(rule, []));
}

/** Services share a user's memories, so it does not matter where either behavior runs. */
export const unreviewedMemory: Check = {
  id: "unreviewed-memory",
  severity: "blocking",
  title: "Unreviewed behavior writes a fact that a protected one tests",
  why: "An edit that nobody reviewed could then switch the protected behavior on or off for a user.",
  async find(scope) {
    const writers = scope.behaviors.filter(({ content }) => content.action.remember && !isProtected(content));
    const awaited = new Set(
      scope.behaviors.flatMap(({ content }) =>
        isProtected(content) ? [...forerunnersOf(content.conditions, scope.behaviors)] : [],
      ),
    );
    const testers = scope.behaviors.filter(({ id, content }) => isProtected(content) || awaited.has(id));
    return writers.flatMap((writer) =>
      testers.flatMap((tester): Fault[] => {
        const quotes = writer.content.action.remember?.filter((fact) => tests(tester.content, fact)) ?? [];
        if (quotes.length === 0 || tester === writer) return [];
        return [
          {
            behaviors: [writer, tester],
            field: "action.remember",
            problem: `${writer.content.name} ships without review, and remembers what ${tester.content.name} tests.`,
            quotes,
            remedy: `Have a protected behavior remember it, or tick “Also serves safety” on ${writer.content.name}.`,
          },
        ];
      }),
    );
  },
};
