import { type Logger, pino } from "pino";
import type { LiveEscalation, LiveTurn } from "@/lib/runtime/host";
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

/** Enough to find the conversation. The hand-off summary is left out, since it holds the user's words. */
export function logUndelivered(
  log: Log,
  { id, service, release, conversation_id, turn, escalation }: LiveEscalation,
): void {
  const { target, cause } = escalation;
  log.error(
    {
      event: "escalation_undelivered",
      escalation_id: id,
      service: service.name,
      release: release.number,
      conversation_id,
      turn,
      target,
      cause: cause.code,
      behavior: "behavior" in cause ? cause.behavior : undefined,
    },
    "An escalation has not reached a person.",
  );
}
