import { CommanderError } from "commander";
import { isStudioError } from "@/lib/domain/errors";
import { isModelError } from "@/lib/domain/model-failure";
import { note } from "./terminal";

const FAILED = 1;
const BAD_INPUT = 2;

/** A reader such as `head` may leave early. That changes no exit code, so a command sets its own before it prints. */
function isClosedPipe(error: unknown): boolean {
  const cause = error instanceof Error && error.cause;
  return cause instanceof Error && "code" in cause && cause.code === "EPIPE";
}

/** Tells the user what went wrong and gives the exit code. Only a fault of ours shows a stack trace. */
export function reportFailure(error: unknown): number {
  // Commander has already printed its message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (isClosedPipe(error)) return Number(process.exitCode ?? 0);
  if (isStudioError(error) || isModelError(error)) {
    note(error.message);
    return isStudioError(error) && error.code !== "unavailable" ? BAD_INPUT : FAILED;
  }
  console.error(error);
  return FAILED;
}
