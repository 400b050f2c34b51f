import { rankClass } from "@/lib/domain/behavior";
import type { State } from "@/lib/domain/graph";
import { isModelError } from "@/lib/domain/model-failure";
import type { SelectionStage } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { ChatModel } from "../ports";
import { endingTogether, overrideAmong } from "./close-turn";
import { conditionsWith, type ModelRulings } from "./escalation-conditions";
import { judgeGuaranteed } from "./judge-hits";
import { applies, type Judgement, type WeighedTurn } from "./judgement";
import { isSure, selectLocally, withPartners } from "./local-selector";
import { selectWithModel } from "./model-selector";
import { type Decision, order } from "./order";
import type { Questions } from "./selector-prompt";

/** The call must stay small. Past these, critical safeguards and then the nearest go, and the rest are judged locally. */
const MOST_JUDGED_BY_MODEL = { safeguards: 16, all: 24, conditions: 12 };

export interface Selection
  extends Pick<SelectionStage, "selector" | "model" | "degraded" | "sure" | "state_change" | "conditions"> {
  decision: Decision;
  rulings?: ModelRulings;
}

/** The caller's word on the state stands, and a held override keeps the conversation where it is. */
function stateToJudge({ roster, carried, pool }: WeighedTurn): State | undefined {
  if (carried.state.source === "caller" || pool.some(({ activation }) => activation?.held)) return undefined;
  const { states } = roster.service.content.graph;
  const state = states.find(({ name }) => name === carried.state.value);
  const exits = state?.exits.filter(({ to }) => states.some(({ name }) => name === to)) ?? [];
  return state && exits.length > 0 ? { ...state, exits } : undefined;
}

/** Guaranteed keywords, behaviors that have only conditions and a confirmed exit are settled in code. */
function questionsFor(turn: WeighedTurn, local: readonly Judgement[]): Questions {
  const open = local
    .filter(({ reason }) => reason.code !== "conditions_hold" && reason.code !== "exit_confirmed")
    .map(({ entry }) => entry)
    .filter((entry) => !judgeGuaranteed(entry));
  // A recalled override is held on the local selector's word alone, so the model is asked whether it applies at all.
  const isHeld = ({ activation, recalled }: PoolEntry): boolean => Boolean(activation?.held && !recalled);
  const fresh = open.filter((entry) => !isHeld(entry));
  const safeguards = fresh
    .filter(({ member }) => member.ref.safeguard)
    .sort((a, b) => rankClass(a.member.content) - rankClass(b.member.content))
    .slice(0, MOST_JUDGED_BY_MODEL.safeguards);
  const others = fresh
    .filter(({ member }) => !member.ref.safeguard)
    .slice(0, MOST_JUDGED_BY_MODEL.all - safeguards.length);
  const candidates = fresh.filter((entry) => safeguards.includes(entry) || others.includes(entry));
  // An opening message that raised no candidate is not worth a call for the state alone.
  const isWorthACall = candidates.length > 0 || turn.carried.turn > 1;
  const mayApply = [...local.filter(applies).map(({ entry }) => entry), ...candidates];
  return {
    candidates,
    conditions: conditionsWith(
      mayApply.map(({ member }) => member),
      turn,
    ).slice(0, MOST_JUDGED_BY_MODEL.conditions),
    held: open.filter((entry) => isHeld(entry) && entry.member.content.exit.condition !== ""),
    state: isWorthACall ? stateToJudge(turn) : undefined,
  };
}

/** Only the model can move the state, or judge a condition that has no examples, so those are never skipped. */
function needsCall(
  questions: Questions,
  isSkipped: boolean,
  local: readonly Judgement[],
  turn: WeighedTurn,
): boolean {
  const { candidates, held, conditions, state } = questions;
  if (state !== undefined) return true;
  if (!isSkipped) return candidates.length + held.length + conditions.length > 0;
  const applied = local.filter(applies).map(({ entry }) => entry.member);
  return conditionsWith(applied, turn).some(({ conduct }) => !conduct.escalate_examples?.length);
}

/** From a selector's judgements to what applies, and in which order. */
function decide(judgements: readonly Judgement[], turn: WeighedTurn): Decision {
  return order(withPartners(endingTogether(judgements)), turn);
}

/**
 * Asks the model at most once, and not at all when there is nothing to judge. Its failure never fails the turn.
 * While it is asked, `meanwhile` gets what the local selector would decide.
 */
export async function select(
  turn: WeighedTurn,
  model?: ChatModel,
  signal?: AbortSignal,
  meanwhile?: (local: Selection) => Promise<void>,
): Promise<Selection> {
  const local = selectLocally(turn);
  const sure = isSure(local);
  const byLocal = { selector: "local", model: null, degraded: null, sure, state_change: null } as const;
  const questions = model && questionsFor(turn, local);
  const isSkipped = sure && turn.roster.service.content.matching.skip_model_when_sure;
  if (!model || !questions || !needsCall(questions, isSkipped, local, turn)) {
    return { ...byLocal, decision: decide(local, turn) };
  }
  try {
    const [{ judgements, stateChange, rulings }] = await Promise.all([
      selectWithModel(questions, turn, model, signal),
      meanwhile?.({ ...byLocal, decision: decide(local, turn) }),
    ]);
    const merged = local.map((own) => judgements.find(({ entry }) => entry === own.entry) ?? own);
    const decision = decide(merged, turn);
    const state_change = overrideAmong(decision.applied) ? null : stateChange;
    return { decision, rulings, selector: "model", model: model.name, degraded: null, sure, state_change };
  } catch (error) {
    if (!isModelError(error)) throw error;
    return { ...byLocal, decision: decide(local, turn), model: model.name, degraded: error.failure };
  }
}
