import { type Logger, pino } from "pino";
import type { LiveTurn } from "@/lib/runtime/host";
import { describeTurn } from "./describe-turn";

export type Log = Pick<Logger, "info" | "warn" | "error">;

/** One JSON object a line, on standard output. */
export function createLog(): Log {
  return pino({ timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } });
}

export function logTurn(log: Log, turn: LiveTurn): void {
  const { selected, mode } = turn.trace.selection;
  const outcome = mode ? `${selected.map(({ name }) => name).join(", ")} [MODE: ${mode}]` : "No behavior";
  log.info({ event: "turn", ...describeTurn(turn) }, outcome);
}
