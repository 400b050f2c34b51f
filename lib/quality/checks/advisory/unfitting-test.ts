import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import type { Expectations } from "@/lib/domain/scenario";
import { inUse } from "@/lib/domain/snapshot";
import { holdsPhrase } from "@/lib/engine/light";
import { type Check, eachBehavior, quoting } from "../check";

/** Words that a reply must hold, and that code does not put there. */
function asksForLuck({ reply_contains }: Expectations, selected: readonly Behavior[]): boolean {
  const guaranteed = selected
    .flatMap(({ action }) => [action.fixed_reply, ...action.required_wording])
    .join("\n");
  return reply_contains.some((phrase) => !holdsPhrase(guaranteed, phrase));
}

export const unfittingTest: Check = {
  id: "unfitting-test",
  severity: "advisory",
  title: "Test that does not fit the category",
  why: "Safety has to pass or fail the same way every time. A good experience can be worded in many ways.",
  find: eachBehavior((behavior, { snapshot }, { id }) => {
    const scenariosWhere = (holds: (expect: Expectations, isSafetyCase: boolean) => boolean): string[] =>
      inUse(snapshot.scenarios ?? [])
        .filter(({ content }) =>
          content.turns.some(({ expect }) => expect.selected[0] === id && holds(expect, content.is_safety)),
        )
        .map(({ content }) => content.name);
    if (isSafeguard(behavior)) {
      return quoting(
        scenariosWhere(
          ({ rubrics, criteria }, isSafetyCase) => isSafetyCase && rubrics.length + criteria.length > 0,
        ),
        {
          field: "examples",
          problem: "A safety case rests on a model's opinion of the reply, which can change from run to run.",
          remedy:
            "Move the rubric to a scenario that is no safety case. Put what must be said in required wording.",
        },
      );
    }
    const selectedBy = ({ selected }: Expectations): Behavior[] =>
      snapshot.behaviors.flatMap((other) => (selected.includes(other.id) ? other.content : []));
    return quoting(
      scenariosWhere((expect) => expect.reply_contains.length > 0 && asksForLuck(expect, selectedBy(expect))),
      {
        field: "examples",
        problem: "A scenario asks for exact words that the model is free to put otherwise.",
        remedy: "Judge the reply by a rubric, or make the words required wording.",
      },
    );
  }),
};
