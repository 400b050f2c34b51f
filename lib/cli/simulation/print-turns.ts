import { type LabelledConversation, userTurnsOf } from "@/lib/domain/labelled-conversation";
import { runConversations, type SimulatedTurn, type Target, type TurnDependencies } from "@/lib/engine";
import { withProgressBar } from "../progress-bar";
import { print } from "../terminal";
import { Summary } from "./summary";

/** Runs the conversations, and prints each user turn as soon as it is done. */
export function printTurns(
  target: Target,
  conversations: LabelledConversation[],
  dependencies: TurnDependencies,
  format: (turn: SimulatedTurn) => string,
): Promise<Summary> {
  const total = userTurnsOf(conversations).length;
  return withProgressBar("Simulating", async (bar) => {
    const summary = new Summary();
    bar.update(0, total);
    for await (const simulated of runConversations(target, conversations, dependencies)) {
      summary.add(simulated);
      // Results that scroll past on the terminal take the place of the bar.
      if (process.stdout.isTTY) bar.stop();
      else bar.update(summary.turns, total);
      await print(format(simulated));
    }
    return summary;
  });
}
