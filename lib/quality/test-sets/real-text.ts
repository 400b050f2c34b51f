import { type Actor, mayReadRealText } from "@/lib/accounts/permissions";
import type { Suite } from "./gather";
import type { Outcome } from "./run";

const WITHHELD = { text: "A real user's message, which a viewer cannot read", earlier: [], user_model: {} };

/** The outcomes, so that scores are the same for everyone, without the words that the actor may not read. */
export function outcomesFor<Row extends Outcome>(actor: Actor, rows: Row[]): Row[] {
  if (mayReadRealText(actor)) return rows;
  return rows.map((row) => (row.test.is_real ? { ...row, test: { ...row.test, ...WITHHELD } } : row));
}

/** Without the tests that the actor may not read. A fix quotes its tests, and a draft's keywords could spell one out. */
export function suiteFor(actor: Actor, suite: Suite): Suite {
  if (mayReadRealText(actor)) return suite;
  const { tests, sibling } = suite;
  return {
    ...suite,
    tests: tests.filter(({ is_real }) => !is_real),
    sibling: sibling && (async (serviceId) => suiteFor(actor, await sibling(serviceId))),
  };
}
