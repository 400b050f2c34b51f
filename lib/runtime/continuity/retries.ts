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

/** Knows a retry without a conversation id, on any host that shares past turns. `request` includes their secret. */
export function retriesOf({ host, onError }: Traffic, request: unknown): Retries {
  const came = Date.now();
  const scope = (): string => contentHash(["failed", request]);
  async function first(): Promise<string | undefined> {
    const [last] = (await host.pastTurns.read(scope()).catch(onError)) ?? [];
    return last && came - Date.parse(last.at) < RETRY_WITHIN_MS ? last.id : undefined;
  }
  return {
    first,
    async expect({ id, joined, after }) {
      const failed = { id: (await first()) ?? id, at: new Date().toISOString(), history: "", mark: "" };
      await host.pastTurns.add(scope(), null, { ...failed, joined, after }).catch(onError);
    },
  };
}
