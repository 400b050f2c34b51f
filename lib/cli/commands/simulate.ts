import type { Command } from "commander";
import { BEHAVIORS_FILE } from "../arguments";
import { embedTriggers } from "../simulation/embed-triggers";
import { fitThresholds } from "../simulation/fit-thresholds";
import { loadSimulation, type SimulationFiles } from "../simulation/load-simulation";
import { printTurns } from "../simulation/print-turns";
import { jsonLine, readableTurn } from "../simulation/turn-output";
import { note } from "../terminal";
import { withModels } from "../with-models";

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
