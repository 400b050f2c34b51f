import { type Paths, pathsOf } from "@/lib/domain/paths";
import type { Suite, Test } from "./gather";
import { runTests } from "./run";

/** One key for each user turn, of the conversation up to there. */
function keysOf({ earlier, text, user_model }: Test): string[] {
  const said = [...earlier.flatMap((message) => (message.role === "user" ? message.text : [])), text];
  return said.map((_, turn) => JSON.stringify([user_model, said.slice(0, turn + 1)]));
}

/** Several tests may be turns of one conversation, and then only its longest counts. */
export async function pathsOfTests(suite: Suite): Promise<Paths> {
  const longer = suite.tests.filter(({ earlier }) => earlier.length > 0);
  const goneOn = new Set(longer.flatMap((test) => keysOf(test).slice(0, -1)));
  const whole = new Map(longer.map((test) => [keysOf(test).at(-1) ?? "", test]));
  const tests = [...whole].flatMap(([key, test]) => (goneOn.has(key) ? [] : test));
  const { results } = await runTests({ ...suite, tests });
  return pathsOf(results.map(({ turns }) => turns.map(({ applied }) => applied.map(({ id }) => id))));
}
