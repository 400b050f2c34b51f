import type { Message } from "@/lib/domain/conversation";
import type { DecisionRecord, Enforcement, Score } from "@/lib/domain/decision";
import { LIMITS } from "@/lib/domain/limits";
import { isOverrideStop } from "@/lib/domain/spectrum";
import type { Scored, Trace, Verdict } from "@/lib/domain/trace";
import { isOffered } from "@/lib/engine/light";
import type { LiveTurn } from "@/lib/runtime/host";

/** The part of its threshold that a safeguard must reach to be a near miss. */
const NEAR = 0.8;
const HISTORY = { messages: 40, characters: 100_000 };

function rounded(score: number): number | null {
  return Number.isFinite(score) ? Math.round(score * 1000) / 1000 : null;
}

type Outcome = Pick<Score, "outcome" | "reason"> & Pick<Verdict, "confidence">;

/** A message that could not be read is no nearer to one safeguard than to another. */
function cameNear({ score, threshold }: Scored, { outcome, reason, confidence }: Outcome): boolean {
  if (outcome === "applied" || reason === "unread") return false;
  if (outcome === "unsure" || outcome === "shut_out") return true;
  // One that a chat model turned down, or that a rule kept out, has only its score to go by.
  const value = confidence?.value ?? score;
  return value > 0 && value >= threshold * NEAR;
}

function scoresOf({ turn, candidates, selection, end }: Trace): Score[] {
  function scoreOf(scored: Scored, decided: Outcome): Score {
    const { id, version, name, safeguard, stop } = scored.behavior;
    const { outcome, reason, confidence } = decided;
    const activation = end.continuity.activations.find(({ behavior_id }) => behavior_id === id);
    return {
      ...{ id, version, name, safeguard, outcome, reason },
      override: isOverrideStop(stop),
      score: rounded(scored.score) ?? 0,
      ...(confidence && { confidence: rounded(confidence.value) ?? 0 }),
      threshold: rounded(confidence?.needed ?? scored.threshold),
      repeat: outcome === "applied" && (activation?.first_turn ?? turn) < turn,
      near_miss: safeguard && cameNear(scored, decided),
    };
  }
  const judged = selection.verdicts.flatMap(({ behavior, outcome, reason, confidence }) => {
    const candidate = candidates.pool.find((one) => one.behavior.id === behavior.id);
    return candidate ? [scoreOf(candidate, { outcome, reason: reason.code, confidence })] : [];
  });
  const missed = candidates.misses.map((miss) =>
    scoreOf(miss, { outcome: "not_candidate", reason: miss.dropped }),
  );
  return [...judged, ...missed];
}

function enforcementOf({ application: { conduct, tools, checks }, reply }: Trace): Enforcement {
  const offered = tools.filter(isOffered);
  const hasChecks = checks.required_wording.length + checks.forbidden_content.length > 0;
  const corrections = hasChecks && reply?.model ? reply.corrections : undefined;
  return {
    permission: conduct.permission,
    sensitive_categories: conduct.sensitive_categories,
    tools_offered: offered.map(({ name }) => name),
    tools_confirmed: offered.filter(({ confirmation }) => confirmation?.given).map(({ name }) => name),
    corrections: corrections
      ? { wording_added: corrections.added_wording.length, sentences_cut: corrections.cut_sentences.length }
      : null,
  };
}

type Decided = Pick<
  DecisionRecord,
  "service_id" | "turn" | "mode" | "selector" | "degraded" | "behaviors" | "enforcement"
>;

/** A trace holds what was said in many of its fields, so this names each thing that it takes and copies no object. */
export function decidedIn(trace: Trace): Decided {
  const { mode, selector, degraded } = trace.selection;
  return {
    service_id: trace.service.id,
    turn: trace.turn,
    mode,
    selector,
    degraded: degraded?.cause ?? null,
    behaviors: scoresOf(trace),
    enforcement: enforcementOf(trace),
  };
}

/** Each turn keeps its own history, which would otherwise grow with the square of a conversation. */
export function recentMessages(messages: readonly Message[]): Message[] {
  const kept: Message[] = [];
  let characters = 0;
  for (const { role, text } of messages.slice(-HISTORY.messages).reverse()) {
    characters += text.length;
    if (kept.length > 0 && characters > HISTORY.characters) break;
    // Several messages that were run as one turn can pass the limit of one.
    kept.unshift({ role, text: text.slice(0, LIMITS.message) });
  }
  return kept;
}

/** The call for a person after a failed reply is not among the trace's escalations. */
export function hasEscalated({ application, reply }: Trace): boolean {
  return application.escalations.length > 0 || Boolean(reply?.failure && application.if_reply_fails);
}

export function toRecord(turn: LiveTurn): DecisionRecord {
  const { id, at, source, conversation_id, placement, trace, user_model, signals } = turn;
  const reply = trace.reply?.text || null;
  return {
    ...{ id, at, source, conversation_id },
    ...decidedIn(trace),
    traffic: turn.shadow ? "shadow" : "live",
    release: turn.release.number,
    ...(placement && {
      rollout: {
        ...placement,
        escalated: hasEscalated(trace),
        ...(trace.reply?.failure && { reply_failed: true }),
      },
    }),
    engine_ms: turn.timings.engine_ms,
    early_reply: trace.reply?.early,
    label: null,
    text: turn.keep_text
      ? {
          messages: recentMessages(turn.messages),
          reply,
          prompt: reply && trace.application.prompt,
          user_model,
          signals,
        }
      : null,
  };
}
