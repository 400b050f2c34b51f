import { ContinuityCache } from "@/lib/gateway/continuity-cache";
import { Admission, DEFAULT_MAX_TURNS } from "./admission";
import type { Host } from "./host";

/** A reply that is being relayed costs a socket and little else, so many more fit than turns. */
const REPLIES_PER_TURN = 16;

/** A host, and what its routes keep between requests. None of it is needed to answer correctly. */
export interface Traffic {
  host: Host;
  turns: Admission;
  replies: Admission;
  cache: ContinuityCache;
  /** Told of a failure that no caller hears of. */
  onError: (error: unknown) => void;
}

export function createTraffic(
  host: Host,
  onError: Traffic["onError"],
  maxTurns = DEFAULT_MAX_TURNS,
): Traffic {
  return {
    host,
    turns: new Admission(maxTurns),
    replies: new Admission(maxTurns * REPLIES_PER_TURN),
    cache: new ContinuityCache(),
    onError,
  };
}
