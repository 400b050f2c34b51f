import type { Activation } from "@/lib/domain/continuity";
import type { ConditionResult, Hit, Miss } from "@/lib/domain/trace";
import { leansOnLastTurn } from "../continuity/follow-up";
import { type Carried, happensOnce, readyOnTurn, runLength } from "../continuity/open-turn";
import type { Member } from "../roster";
import { type Eligibility, eligibility } from "./conditions";
import { passingHits } from "./hits";
import type { ScoredTurn } from "./score-turn";
import { limitsFor } from "./thresholds";

/** After this many turns on the agent's own words alone, it is talking itself in circles. */
const LONGEST_CHAIN = 3;

/** Where one behavior stands on a turn. No other behavior has a say in it. */
export interface Assessment {
  member: Member;
  score: number;
  floor: number;
  threshold: number;
  hits: Hit[];
  conditions: ConditionResult[];
  /** Its latest activation, if that is still carried over. */
  activation: Activation | undefined;
  /** The earlier message that raised it, if the verdict on that is lost. */
  recalled?: string;
  /** Only the agent's words or thoughts speak for it. */
  chained: boolean;
  /** What keeps it out of the pool whatever it scores. */
  bar: Pick<Miss, "dropped" | "ready_on_turn"> | undefined;
}

function isChained(member: Member, hits: readonly Hit[], turn: ScoredTurn): boolean {
  const { scores, carried, messages } = turn;
  if (member.ref.safeguard || (hits.length === 0 && !scores.relate(scores.rows, member))) return false;
  if (hits.some(({ target }) => target !== "agent_reply")) return false;
  if (scores.relate(scores.userRows, member)) return false;
  return !(runLength(member, carried) > 1 && leansOnLastTurn(messages));
}

function barFromHistory(member: Member, chained: boolean, carried: Carried): Assessment["bar"] {
  const last = carried.remembered.get(member);
  if (last && happensOnce(member)) return { dropped: "completed" };
  if (last && runLength(member, carried) === 1 && carried.turn < readyOnTurn(member, last)) {
    return { dropped: "cooling_down", ready_on_turn: readyOnTurn(member, last) };
  }
  return chained && carried.before.chained_turns >= LONGEST_CHAIN ? { dropped: "loop" } : undefined;
}

export function conditionsOf(member: Member, turn: ScoredTurn): Eligibility {
  const { roster, carried, labels, userModel, signals } = turn;
  return eligibility(member, {
    userModel,
    signals,
    readings: { ...labels, state: carried.state },
    turn: carried.turn,
    applied: carried.applied,
    nameOf: (id) => roster.memberById.get(id)?.ref.name ?? id,
    emotionTiers: roster.service.content.emotion_tiers,
  });
}

export function assess(member: Member, turn: ScoredTurn): Assessment {
  const { roster, carried, scores } = turn;
  const limits = limitsFor(member.content, roster.thresholds, roster.modelId);
  const { holds, results } = conditionsOf(member, turn);
  const isStale = member.content.threshold_model !== roster.modelId;
  // A targeted trigger is held to its score alone, so the lowest automatic thresholds do not suit it.
  const forHits = { ...roster.thresholds, threshold: roster.thresholds.protected_threshold };
  const own = {
    member,
    score: scores.of(member),
    ...limits,
    hits: passingHits(
      turn.hits.get(member) ?? [],
      limitsFor(member.content, forHits, roster.modelId).threshold,
      isStale,
    ),
    conditions: results,
    activation: carried.activations.get(member),
    recalled: carried.ended.has(member.id) ? undefined : carried.recalled?.get(member.id),
  };
  if (own.activation?.held) return { ...own, chained: false, bar: undefined };
  const chained = isChained(member, own.hits, turn);
  return {
    ...own,
    chained,
    bar: holds ? barFromHistory(member, chained, carried) : { dropped: "conditions" },
  };
}
