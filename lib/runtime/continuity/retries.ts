import { contentHash } from "@/lib/domain/content-hash";
import type { PastTurn } from "@/lib/domain/past-turn";
import type { Traffic } from "../traffic";

/** SDKs wait a few seconds, or up to a minute if `Retry-After` says so. */
const RETRY_WITHIN_MS = 90_000;

export interface Retries {
  /** The id of the first attempt, if the very same request failed just before this one came. */
  first(): Promise<string | undefined>;
  /** Call it when this attempt has failed. */
  expect(turn: Pick<PastTurn, "id" | "joined" | "after">): Promise<void>;
}

/**
 * Knows a retry without a conversation id, on any host that shares past turns. `request` includes their secret.
 * Another user can send the very same request, so the time runs from the first attempt, and `isNew` is believed.
 */
export function retriesOf({ host, onError }: Traffic, request: unknown, isNew = false): Retries {
  const came = Date.now();
  const scope = (): string => contentHash(["failed", request]);
  async function firstAttempt(): Promise<PastTurn | undefined> {
    if (isNew) return undefined;
    const [last] = (await host.pastTurns.read(scope()).catch(onError)) ?? [];
    return last && came - Date.parse(last.at) < RETRY_WITHIN_MS ? last : undefined;
  }
  return {
    first: async () => (await firstAttempt())?.id,
    async expect({ id, joined, after }) {
      if (await firstAttempt()) return;
      const failed = { id, at: new Date().toISOString(), history: "", mark: "", joined, after };
      await host.pastTurns.add(scope(), null, failed).catch(onError);
    },
  };
}
