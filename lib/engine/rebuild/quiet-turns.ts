import { hasTriggers } from "@/lib/domain/behavior";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import { RECENT_MESSAGES } from "../candidates/hits";
import { scoreTriggers, type TriggeredTurn } from "../candidates/score-turn";
import { limitsFor } from "../candidates/thresholds";
import { happensOnce, NEW_CONVERSATION } from "../continuity/open-turn";
import type { Similarity } from "../ports";
import { type ReadTurn, read } from "../reading/read";
import type { Member, Roster } from "../roster";
import { weighSafeguard } from "../selection/confidence";
import { confirmsExit } from "../selection/exits";
import { TUNING } from "../tuning";

/** These last turns are always replayed, since merges, cooldowns and pending questions come from them. */
const RECENT_TURNS = 20;
const TURNS_TOGETHER = 64;

interface ReadMessage {
  position: number;
  inView: readonly Message[];
  reading: ReadTurn;
}

/** Judged with no rival and no condition, either of which could only speak against it. */
async function mayStart(member: Member, turn: TriggeredTurn, similarity: Similarity): Promise<boolean> {
  const { roster, scores, hits } = turn;
  if (hits.get(member)?.length) return true;
  // A merge that has only conditions applies on whichever turn is replayed next, and the first always is.
  if (!hasTriggers(member.content)) return roster.holdable.includes(member);
  const { floor, threshold } = limitsFor(member.content, roster.thresholds, roster.modelId);
  if (scores.of(member) < floor) return false;
  if (!member.ref.safeguard) return true;
  const weighed = await weighSafeguard(member, { contenders: [], claims: [] }, turn, similarity);
  return weighed.some(({ alone }) => alone >= TUNING.safeguard.possible * threshold);
}

/**
 * Of the user messages at these positions, the old ones that can start or end nothing that lasts. Telling that takes
 * a message alone, embedded in bulk, which costs a fraction of a turn.
 */
export async function quietTurns(
  roster: Roster,
  messages: readonly Message[],
  positions: readonly number[],
  { similarity, signal }: { similarity: Similarity; signal?: AbortSignal },
): Promise<Set<number>> {
  if (positions.length <= RECENT_TURNS) return new Set();
  const lasting = roster.members.filter(
    (member) =>
      roster.holdable.includes(member) ||
      happensOnce(member) ||
      roster.followed.has(member.id) ||
      Math.max(member.content.cooldown_turns, roster.service.content.matching.carry_turns) >= RECENT_TURNS,
  );
  const exitPhrases = roster.exitPhrases.flat();
  const mayExit = (position = -1): boolean => confirmsExit(messages.slice(0, position + 1), exitPhrases);
  // An exit takes the turn that raised its question, too.
  const old = positions
    .slice(0, -RECENT_TURNS)
    .filter((at, order) => order > 0 && !mayExit(at) && !mayExit(positions[order + 1]));
  const quiet = new Set(old);
  if (lasting.length === 0) return quiet;

  // Such a trigger can be met by several messages together, and by none of them alone.
  const readsEarlier = lasting.some(({ content }) =>
    [...content.keywords, ...content.targeted_triggers].some(
      ({ target }) => target === "history" || target === "agent_reply",
    ),
  );
  function readAt(position: number): ReadMessage {
    const inView = messages.slice(
      Math.max(0, position + 1 - (readsEarlier ? RECENT_MESSAGES : 1)),
      position + 1,
    );
    return { position, inView, reading: read(inView, roster) };
  }
  const nearest = new Map<Member, { position: number; score: number }>();
  async function screen({ position, inView, reading }: ReadMessage): Promise<void> {
    const context = { messages: inView, userModel: {}, signals: {} };
    const turn = await scoreTriggers(roster, context, reading, similarity);
    for (const member of lasting) {
      const score = turn.scores.of(member);
      if (score > (nearest.get(member)?.score ?? 0)) nearest.set(member, { position, score });
      if (quiet.has(position) && (turn.isUnread || (await mayStart(member, turn, similarity)))) {
        quiet.delete(position);
      }
    }
  }
  for (let first = 0; first < old.length; first += TURNS_TOGETHER) {
    const some = old.slice(first, first + TURNS_TOGETHER).map(readAt);
    await similarity.embedAhead(some.flatMap(({ reading }) => reading.rows.map(({ text }) => text)));
    signal?.throwIfAborted();
    await Promise.all(some.map(screen));
  }
  // A chat model is shown the message nearest to each safeguard, whatever the local selector made of it.
  for (const { position } of nearest.values()) quiet.delete(position);
  return quiet;
}

/** What a quiet turn leaves: one more turn, on which whatever was held still was. */
export function afterQuietTurn(before: Continuity = NEW_CONVERSATION): Continuity {
  const turn = before.turn + 1;
  const activations = before.activations.map((activation) =>
    activation.held ? { ...activation, last_turn: turn, confirming_exit: false } : activation,
  );
  return { ...before, turn, activations };
}
