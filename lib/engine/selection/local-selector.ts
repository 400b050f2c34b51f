import { isOverride } from "@/lib/domain/behavior";
import { judgeHeld } from "../continuity/exits";
import { leansOnLastTurn } from "../continuity/follow-up";
import { judgeByClause } from "./judge-by-clause";
import { judgeGuaranteed, judgeHits } from "./judge-hits";
import { judgeSafeguard } from "./judge-safeguard";
import type { Judgement, Situation } from "./judgement";
import { stayOnTopic } from "./stay-on-topic";
import { VETOES } from "./veto";

/** What earlier turns make of a candidate that this turn's words did not select. */
function withHistory(judgement: Judgement, situation: Situation, followsUp: boolean): Judgement {
  const { carried } = situation;
  const { entry, applies, reason } = judgement;
  const { activation, member, score, threshold } = entry;
  if (activation?.held)
    return judgeGuaranteed(entry) ?? { entry, ...judgeHeld(member, activation, situation) };
  if (applies || VETOES.includes(reason.code)) return judgement;
  if (carried.ended.has(member.id)) return { entry, applies, reason: { code: "ended_by_caller" } };
  if (!activation) return judgement;
  if (followsUp && activation.last_turn === carried.turn - 1) {
    return { entry, applies: true, reason: { code: "follow_up", since_turn: activation.first_turn } };
  }
  return reason.code === "under_threshold"
    ? { entry, applies, reason: { code: "topic_moved", score, threshold } }
    : judgement;
}

function withHits(byScore: Judgement, situation: Situation): Judgement {
  const byHit = judgeHits(byScore.entry, situation);
  return byHit && (byHit.applies || !byScore.applies) ? byHit : byScore;
}

function replacing(judgements: readonly Judgement[], better: readonly Judgement[]): Judgement[] {
  return judgements.map(
    (judgement) => better.find(({ entry, applies }) => applies && entry === judgement.entry) ?? judgement,
  );
}

/** Judges every candidate from scores alone. `degraded` makes it lean toward safeguards. */
export function selectLocally(situation: Situation, degraded = false): Judgement[] {
  const { pool, measured, messages } = situation;
  const others = pool.filter(({ member }) => !member.ref.safeguard);
  const onUserWords = judgeByClause(others, measured.userRows, situation);
  const hasOwnTopic = onUserWords.some(({ applies }) => applies);
  const leans = leansOnLastTurn(messages);

  // The agent's words can bring in a merge when the user takes them up, and never an override.
  const merges = others.filter(({ member }) => !isOverride(member.content));
  const agentRows = measured.rows.filter(
    ({ input }) => input === "thought" || (leans && input === "combined"),
  );
  const chained = hasOwnTopic ? [] : judgeByClause(merges, agentRows, situation);

  const judgements = [
    ...pool
      .filter(({ member }) => member.ref.safeguard)
      .map((entry) => withHits(judgeSafeguard(entry, situation, degraded), situation))
      .map((judgement) => withHistory(judgement, situation, leans)),
    ...stayOnTopic(
      replacing(onUserWords, chained).map((judgement) =>
        withHistory(withHits(judgement, situation), situation, leans && !hasOwnTopic),
      ),
      situation,
    ),
  ];
  return judgements.sort((a, b) => b.entry.score - a.entry.score);
}
