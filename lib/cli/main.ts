import { reportFailure } from "./failure";
import { createProgram } from "./program";
import { ignoreStreamErrorEvents } from "./terminal";

ignoreStreamErrorEvents();
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
