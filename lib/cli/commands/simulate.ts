import type { Command } from "commander";
import { withProgressBar } from "@/lib/cli/progress-bar";
import { Summary } from "@/lib/cli/simulation/summary";
import { percent } from "@/lib/domain/display";
import { type LabelledConversation, userTurnsOf } from "@/lib/domain/labelled-conversation";
import {
  calibrate,
  rosterFor,
  runConversations,
  type Similarity,
  type SimulatedTurn,
  type Target,
  type TurnDependencies,
} from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { BEHAVIORS_FILE } from "../arguments";
import { loadSimulation, type SimulationFiles } from "../simulation/load-simulation";
import { jsonLine, readableTurn } from "../simulation/turn-output";
import { note, print } from "../terminal";
import { withModels } from "../with-models";

/** Runs the conversations, and prints each user turn as soon as it is done. */
function printTurns(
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

/** The target with fitted thresholds. They are reported, and written to no file. */
async function fitThresholds(
  target: Target,
  cases: LabelledConversation[],
  similarity: Similarity,
): Promise<Target> {
  const { snapshot, threshold, switching, accuracy } = await withProgressBar("Calibrating", (bar) =>
    calibrate(target, cases, similarity, bar.update),
  );
  note(`Fitted threshold: ${threshold.toFixed(3)} (${percent(accuracy)} right on the calibration cases)`);
  if (switching) {
    note(
      `Staying on topic, until another behavior reaches ${switching.threshold} and leads by ${switching.margin}`,
    );
  }
  return { ...target, snapshot };
}

/** Does the slow part of the first turn ahead of it, behind a bar of its own. */
function embedTriggers(target: Target, similarity: SimilarityService): Promise<void> {
  return withProgressBar("Embedding triggers", async (bar) => {
    let done = false;
    similarity.onStatus((status) => {
      if (!done && status.state === "embedding") bar.update(status.done, status.total);
    });
    await rosterFor(target, similarity.bulk);
    done = true;
  });
}

interface SimulateOptions extends SimulationFiles {
  json: boolean;
}

async function simulate(options: SimulateOptions): Promise<void> {
  const { target, conversations, calibration } = await loadSimulation(options);
  await withModels(async (models) => {
    await embedTriggers(target, models.similarity);
    const fitted = calibration ? await fitThresholds(target, calibration, models.similarity.bulk) : target;
    const format = options.json ? jsonLine : readableTurn;
    const summary = await printTurns(fitted, conversations, models.turnDependencies(), format);
    note(summary.describe());
  });
}

export function addSimulateCommand(program: Command): void {
  program
    .command("simulate")
    .description("run messages through the three stages, and show what each one selects")
    .requiredOption("--behaviors <file>", BEHAVIORS_FILE)
    .requiredOption(
      "--input <file>",
      "a CSV with a text column, JSON Lines of conversations, or a transcript",
    )
    .option("--service <name>", "the service to run (default: the first)")
    .option("--calibrate <file>", "labelled cases, in the same forms as --input, to fit thresholds on first")
    .option("--json", "write one line of JSON for each user turn", false)
    .action(simulate);
}
