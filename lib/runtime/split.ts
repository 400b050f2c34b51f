import type { Condition } from "@/lib/domain/conditions";
import { sha256 } from "@/lib/domain/content-hash";
import type { LiveService } from "@/lib/domain/live-service";
import type { UserModel } from "@/lib/domain/persona";
import type { Audience, Placement, Side, Split } from "@/lib/domain/rollout";
import { compare, lookUp, textsIn } from "@/lib/engine/light";

/** What a request says of whose it is. */
export interface Asker {
  conversation_id?: string;
  /** OpenAI's field. */
  user?: string;
  user_model?: UserModel;
}

function isAmong({ field, values }: Audience, userModel: UserModel | undefined): boolean {
  const condition = { on: "user", field, is: "one_of", values } satisfies Condition;
  return compare(condition, textsIn(lookUp(userModel, field)), { emotionTiers: [] });
}

/**
 * Every version of every host must work this out alike, so the hash can never change. The share is no part of it, so
 * a conversation on the newer side stays there when the share grows.
 */
export function place(
  { number, share, audience }: Split,
  asker: Asker,
): { side: Side; placement?: Placement } {
  const id = asker.conversation_id ?? asker.user;
  const isOutside = audience !== null && !isAmong(audience, asker.user_model);
  // A part of an audience is compared with the rest of it, and a whole one with everyone else.
  if (isOutside && share < 100) return { side: "older" };
  if (id === undefined) return { side: share === 100 && !isOutside ? "newer" : "older" };
  const conversation = sha256(`${number} ${id}`).slice(0, 24);
  const position = (100 * Number.parseInt(conversation.slice(0, 8), 16)) / 2 ** 32;
  const side = position < share && !isOutside ? "newer" : "older";
  return { side, placement: { number, share, side, conversation } };
}

/** The release that this request runs on. */
export function sideFor(live: LiveService, asker: Asker): LiveService {
  const { rollout, ...older } = live;
  if (!rollout) return live;
  const { side, placement } = place(rollout.split, asker);
  return { ...(side === "newer" ? rollout.newer : older), placement };
}

export function sidesOf(live: LiveService): LiveService[] {
  return live.rollout ? [live, live.rollout.newer] : [live];
}
