import type { EmbedderStatus } from "@/lib/models/embedder";
import type { LiveEscalation, LiveTurn } from "@/lib/runtime/host";
import { describeTurn } from "./describe-turn";

/** `fields.event` is the stable name to search for. `fields.err` takes an error whose stack is wanted. */
export type Log = Record<"info" | "warn" | "error", (fields: object, message: string) => void>;

/** For a studio that no command serves, as in development or a test. */
export const ERRORS_ONLY: Log = {
  info(): void {},
  warn(): void {},
  error: (fields, message) => console.error(message, fields),
};

/** A listener that logs each failure of the embedder once, and its end. */
export function logEmbedder(log: Log): (status: EmbedderStatus) => void {
  let hasFailed = false;
  return (status) => {
    if (status.state === "failed") {
      log.error({ event: "embedder_failed", cause: status.cause }, status.message);
      hasFailed = true;
    } else if (status.state === "ready" && hasFailed) {
      log.info({ event: "embedder_ready" }, "The embedder answers again.");
      hasFailed = false;
    }
  };
}

export function logTurn(log: Log, turn: LiveTurn): void {
  const { selected, mode, degraded } = turn.trace.selection;
  const outcome = mode ? `${selected.map(({ name }) => name).join(", ")} [MODE: ${mode}]` : "No behavior";
  log[degraded ? "warn" : "info"]({ event: "turn", ...describeTurn(turn) }, outcome);
}

/** Enough to find the conversation. The hand-off summary is left out, since it holds the user's words. */
export function logUndelivered(
  log: Log,
  { id, service, release, conversation_id, turn, turn_id, escalation }: LiveEscalation,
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
      turn_id,
      target,
      cause: cause.code,
      behavior: "behavior" in cause ? cause.behavior : undefined,
    },
    "An escalation has not reached a person.",
  );
}
