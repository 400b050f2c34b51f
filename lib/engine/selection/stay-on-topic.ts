import { isOverride } from "@/lib/domain/behavior";
import type { PoolEntry } from "../candidates/form-pool";
import { closesConversation } from "../continuity/follow-up";
import type { Judgement, Situation } from "./judgement";
import { VETOES } from "./veto";

function isIncumbent({ member, activation }: PoolEntry, { carried }: Situation): boolean {
  const { ref, content } = member;
  const wasTopic = !ref.safeguard && !isOverride(content) && content.conversation_triggers.length > 0;
  return wasTopic && activation?.last_turn === carried.turn - 1;
}

/**
 * For services whose users work through one task over many turns, most of which name no topic. The merge of
 * the last turn then stays until another matches clearly better, or the user wants nothing more.
 */
export function stayOnTopic(judgements: readonly Judgement[], situation: Situation): readonly Judgement[] {
  const { roster, matches, measured, messages } = situation;
  const { switching } = roster;
  const matchOf = ({ entry }: Judgement): number =>
    Math.max(0, ...measured.userRows.map((row) => matches.on(row, entry.member)));
  const [incumbent] = judgements
    .filter(({ entry, reason }) => isIncumbent(entry, situation) && !VETOES.includes(reason.code))
    .sort((a, b) => matchOf(b) - matchOf(a));
  if (!switching || !incumbent) return judgements;

  const needed = Math.max(switching.threshold, matchOf(incumbent) + switching.margin);
  const settled = judgements.map((judgement): Judgement => {
    const { entry, reason } = judgement;
    const isChallenger = judgement !== incumbent && !isOverride(entry.member.content);
    if (!isChallenger || reason.code !== "over_threshold" || reason.score >= needed) return judgement;
    const topic = incumbent.entry.member.ref.name;
    return { entry, applies: false, reason: { code: "topic_kept", score: reason.score, needed, topic } };
  });
  const hasMoved = settled.some(
    (one) => one !== incumbent && one.applies && one.reason.code === "over_threshold",
  );
  const since_turn = incumbent.entry.activation?.first_turn ?? 1;
  return settled.map((judgement): Judgement => {
    const { entry } = judgement;
    if (judgement !== incumbent) return judgement;
    const score = matchOf(incumbent);
    if (judgement.applies && (score >= switching.threshold || judgement.reason.code === "hit"))
      return judgement;
    if (hasMoved || closesConversation(messages)) {
      return {
        entry,
        applies: false,
        reason: { code: "topic_moved", score, threshold: switching.threshold },
      };
    }
    return { entry, applies: true, reason: { code: "same_topic", since_turn } };
  });
}
