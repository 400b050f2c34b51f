import { Command } from "commander";
import manifest from "@/package.json";
import { addBackupCommands } from "./commands/backup";
import { addBundleCommand } from "./commands/bundle";
import { addCheckCommand } from "./commands/check";
import { addConvertCommand } from "./commands/convert";
import { addKeyCommand } from "./commands/key";
import { addOverlapCommand } from "./commands/overlap";
import { addPasswordCommand } from "./commands/password";
import { addServeCommand } from "./commands/serve";
import { addSimulateCommand } from "./commands/simulate";
import { addStartCommand } from "./commands/start";
import { addTestCommand } from "./commands/test";

export function createProgram(): Command {
  const program = new Command("behavior-studio")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();
  addStartCommand(program);
  addSimulateCommand(program);
  addCheckCommand(program);
  addOverlapCommand(program);
  addTestCommand(program);
  addConvertCommand(program);
  addKeyCommand(program);
  addPasswordCommand(program);
  addBundleCommand(program);
  addServeCommand(program);
  addBackupCommands(program);
  return program;
}
