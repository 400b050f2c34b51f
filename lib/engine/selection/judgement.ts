import type { Message } from "@/lib/domain/conversation";
import type { UserModel } from "@/lib/domain/persona";
import type { Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { Measurements } from "../candidates/measure";
import type { Carried } from "../continuity/carry-over";
import type { Roster } from "../roster";

/** All that a selector may look at. */
export interface Situation {
  roster: Roster;
  measured: Measurements;
  pool: readonly PoolEntry[];
  carried: Carried;
  messages: readonly Message[];
  userModel: UserModel;
}

/** A selector's yes or no on one candidate, before ordering. */
export interface Judgement {
  entry: PoolEntry;
  applies: boolean;
  reason: Reason;
}
