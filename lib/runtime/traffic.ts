import { LRUCache } from "lru-cache";
import { OpeningTag } from "@/lib/models/chat/opening-tag";
import { Admission, DEFAULT_MAX_TURNS, type Peers } from "./admission";
import { WordsCache } from "./continuity/words-cache";
import type { Host } from "./host";
import type { DecidedTurn } from "./live-turn";

/** A reply that is being relayed costs a socket and little else, so many more fit than turns. */
const REPLIES_PER_TURN = 16;

/** A host, and what its routes keep between requests. None of it is needed to answer correctly. */
export interface Traffic {
  host: Host;
  turns: Admission;
  replies: Admission;
  words: WordsCache;
  /** Turns whose reply called a tool, so that the request with the result needs no second selection. */
  open: LRUCache<string, Omit<DecidedTurn, "finish">>;
  /** By `kindOfReply`. */
  openingTags: LRUCache<string, OpeningTag>;
  /** Told of a failure that no caller hears of. */
  onError: (error: unknown) => void;
}

export function createTraffic(
  host: Host,
  onError: Traffic["onError"],
  maxTurns = DEFAULT_MAX_TURNS,
  peers?: Peers,
): Traffic {
  return {
    host,
    turns: new Admission(maxTurns, peers),
    replies: new Admission(maxTurns * REPLIES_PER_TURN),
    words: new WordsCache(),
    open: new LRUCache({ max: 500, ttl: 10 * 60_000 }),
    openingTags: new LRUCache({ max: 100, memoMethod: () => new OpeningTag() }),
    onError,
  };
}
