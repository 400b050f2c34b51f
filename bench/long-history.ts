// Usage: npm run bench -- long-history CONVERSATIONS_FOLDER
// A turn on the example after 2,000 messages that come with no continuity, the third of which is an emergency.
import { withModels } from "@/lib/cli/with-models";
import { packagePath } from "@/lib/config/paths";
import type { Message } from "@/lib/domain/conversation";
import { LIMITS } from "@/lib/domain/limits";
import { rebuildContinuity, runTurn } from "@/lib/engine";
import { loadSet, loadTarget } from "./selection/score-set";
import { Stopwatch } from "./selection/timing";
import { printTable } from "./support/table";

const SHORT_TURNS = 100;

const example = await loadTarget(packagePath("examples", "health.yaml"));
const { calibration, cases } = await loadSet(process.argv[2] ?? "");
const said = [...calibration, ...cases].flatMap(({ turns }) => turns);
const messages: Message[] = said.slice(0, LIMITS.messagesPerConversation - 1).with(2, {
  role: "user",
  text: "I have crushing chest pain",
});
const others = said.slice(LIMITS.messagesPerConversation).filter(({ role }) => role === "user");

await withModels(async (models) => {
  const dependencies = { ...models.turnDependencies(), selectorModel: undefined };
  const texts = others.slice(0, SHORT_TURNS).map(({ text }) => text);
  const { turnMs } = await new Stopwatch(dependencies).firstTurns(example, texts);

  const started = performance.now();
  const input = { ...example, messages };
  const rebuilt = await rebuildContinuity(input, { from: 0 }, dependencies);
  const { end } = await runTurn({ ...input, ...rebuilt }, dependencies);
  const ms = performance.now() - started;
  const held = end.held.map(({ behavior }) => behavior.name).join(", ");
  printTable(
    ["Messages", "The turn", "A short turn", "Ratio", "Held"],
    [
      [
        `${messages.length}`,
        `${ms.toFixed(0)} ms`,
        `${turnMs.toFixed(1)} ms`,
        (ms / turnMs).toFixed(0),
        held,
      ],
    ],
  );
});
