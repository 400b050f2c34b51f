import type { Snapshot } from "@/lib/domain/snapshot";
import { rosterFor } from "@/lib/engine";
import type { Suite, Test } from "./gather";
import { type Result, runTests } from "./run";

const ROUNDS = 5;
const MOST_PER_BEHAVIOR = 15;
/** Beyond this, fewer triggers of each behavior are tried. */
const MOST_TRIED = 2_500;

/**
 * Sends triggers through the selector as messages, each while it is left out of its own behavior. That shows where
 * a new message like it would go, and needs no test. An only trigger cannot be left out.
 */
export async function runLeftOut(
  suite: Omit<Suite, "tests">,
  isWanted: (test: Test) => boolean = () => true,
): Promise<Result[]> {
  const { members } = await rosterFor(suite, suite.similarity);
  const each = Math.max(1, Math.min(MOST_PER_BEHAVIOR, Math.floor(MOST_TRIED / members.length)));
  const rounds = Array.from({ length: ROUNDS }, (): Test[] => []);
  for (const { id, content } of members) {
    const triggers = [...new Set(content.conversation_triggers)];
    if (triggers.length < 2) continue;
    const stride = Math.ceil(triggers.length / each);
    for (const [place, text] of triggers.filter((_, position) => position % stride === 0).entries()) {
      const source = { kind: "behaviors", id } as const;
      const test = {
        id: JSON.stringify([id, "trigger", text]),
        set: "Triggers",
        source,
        text,
        earlier: [],
        user_model: {},
        expected: id,
      };
      if (isWanted(test)) rounds[place % ROUNDS]?.push(test);
    }
  }

  const results: Result[] = [];
  const total = rounds.flat().length;
  const onProgress: Suite["onProgress"] = ({ done }) =>
    suite.onProgress?.({ done: results.length + done, total });
  for (const tests of rounds.filter(({ length }) => length > 0)) {
    const left = new Set(tests.map(({ expected, text }) => JSON.stringify([expected, text])));
    const behaviors: Snapshot["behaviors"] = suite.snapshot.behaviors.map((item) => {
      const conversation_triggers = item.content.conversation_triggers.filter(
        (text) => !left.has(JSON.stringify([item.id, text])),
      );
      return { ...item, content: { ...item.content, conversation_triggers } };
    });
    results.push(
      ...(await runTests({ ...suite, tests, onProgress, snapshot: { ...suite.snapshot, behaviors } }))
        .results,
    );
  }
  return results;
}
