import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Stores } from "@/lib/workspace/stores";

const runningIn = perObject(() => new Map<string, AbortController>());

/** A conversation takes one change at a time, so that a turn is saved after the very history it ran on. */
export async function exclusively<Result>(
  studio: Stores,
  conversationId: string,
  work: (stop: AbortController) => Promise<Result>,
): Promise<Result> {
  const running = runningIn(studio);
  if (running.has(conversationId)) {
    throw new StudioError(
      "conflict",
      "A turn is still running in this conversation. Try again when it ends.",
    );
  }
  const stop = new AbortController();
  running.set(conversationId, stop);
  try {
    return await work(stop);
  } finally {
    running.delete(conversationId);
  }
}

/** Does nothing if no turn is running. */
export function stopTurn(studio: Stores, conversationId: string): void {
  const reason = new StudioError("conflict", "You stopped this turn before its reply began.");
  runningIn(studio).get(conversationId)?.abort(reason);
}
