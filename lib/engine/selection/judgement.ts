import type { Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { Scene } from "../candidates/standing";

/** All that a selector may look at. */
export interface Situation extends Scene {
  pool: readonly PoolEntry[];
}

/** A selector's yes or no on one candidate, before ordering. */
export interface Judgement {
  entry: PoolEntry;
  applies: boolean;
  reason: Reason;
}
