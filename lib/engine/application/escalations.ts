import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { InjectedResult } from "@/lib/domain/injected-result";
import type { Item } from "@/lib/domain/snapshot";
import type { ApplicationStage, Escalation, EscalationCause } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { byRank } from "./by-rank";
import { resolveConduct } from "./conduct";
import { sourceOf } from "./results";
import { inline } from "./template";

const SUMMARY_MESSAGES = 6;
const SUMMARY_MESSAGE_LENGTH = 1_000;

/** Those whose required wording and escalations count: all that apply, and safeguards that were shut out. */
export function binding({ applied, shutOut }: Pick<ApplicationInput, "applied" | "shutOut">): Chosen[] {
  return [...applied, ...shutOut.filter(({ content }) => isSafeguard(content))];
}

function reasonFor(cause: EscalationCause): string {
  switch (cause.code) {
    case "behavior_started":
      return `${inline(cause.behavior)} began to apply, and calls for a person.`;
    case "turn_limit":
      return `${inline(cause.behavior)} reached its turn limit of ${cause.turns} without being resolved.`;
    case "low_confidence":
      return `A result from ${cause.source} has a confidence of ${cause.confidence}, under the ${cause.needed} that is needed.`;
    case "condition_met":
      return `The escalation condition of ${inline(cause.behavior ?? "the service")} is met: ${inline(cause.condition)}`;
    case "tool_failed":
      return `A tool failed (${inline(cause.tools.join(", "))}), and the fallback calls for a person.`;
    case "reply_failed":
      return "The model failed to write a reply, and the fallback calls for a person.";
  }
}

/** Keeps both ends, since what matters in a long message often comes last. */
function shorten(text: string): string {
  const half = SUMMARY_MESSAGE_LENGTH / 2;
  return text.length > SUMMARY_MESSAGE_LENGTH ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}

function resultsOf(sources: readonly Chosen[], { signals }: ApplicationInput): InjectedResult[] {
  return [...sources.flatMap(({ content }) => content.action.results), ...(signals.results ?? [])].filter(
    ({ text }) => text !== "",
  );
}

function escalation(input: ApplicationInput, target: string, cause: EscalationCause): Escalation {
  const { state, applied, messages, intent } = input;
  const summary = {
    reason: reasonFor(cause),
    behaviors: binding(input).map(({ content }) => content.name),
    state: state?.name ?? null,
    intent,
    findings: resultsOf(applied, input).map(({ text, source, confidence }) => ({
      text: shorten(text),
      source,
      confidence,
    })),
    attempts: messages.filter(({ role }) => role === "assistant").length,
    messages: messages.slice(-SUMMARY_MESSAGES).map(({ role, text }) => ({ role, text: shorten(text) })),
  };
  return { target: target || null, cause, summary };
}

/** Whom the fallback calls, and for which behavior, if the fallback among these is `escalate`. */
function fallbackAmong(
  { service }: ApplicationInput,
  items: readonly Item<Behavior>[],
): { target: string; behavior?: string } | undefined {
  const behaviors = items.map(({ content }) => content);
  const own = behaviors.toSorted(byRank).find(({ conduct }) => conduct.fallback === "escalate");
  if (own) return { target: resolveConduct(service, [own]).escalation_target, behavior: own.name };
  if (service.conduct.fallback !== "escalate") return undefined;
  const { fallback, escalation_target } = resolveConduct(service, behaviors);
  return fallback === "escalate" ? { target: escalation_target } : undefined;
}

export function ifReplyFails(input: ApplicationInput): Pick<ApplicationStage, "if_reply_fails"> {
  const fallback = fallbackAmong(input, binding(input));
  if (!fallback) return {};
  const { target, ...by } = fallback;
  return { if_reply_fails: escalation(input, target, { code: "reply_failed", ...by }) };
}

export function raiseEscalations(input: ApplicationInput, conduct: Conduct): Escalation[] {
  const { service, applied, answered, met, signals } = input;
  const behaviors = binding(input);
  const escalations: Escalation[] = [];
  const raise = (target: string, cause: EscalationCause): void =>
    void escalations.push(escalation(input, target, cause));

  for (const { content, starts, turnLimit } of behaviors) {
    const { name: behavior, action } = content;
    if (starts && action.escalate_to) raise(action.escalate_to, { code: "behavior_started", behavior });
    if (turnLimit === "now" && content.turn_limit !== null) {
      const target = resolveConduct(service, [content]).escalation_target;
      raise(target, { code: "turn_limit", behavior, turns: content.turn_limit });
    }
  }

  for (const { condition, of } of met) {
    const { escalation_target } = of ? resolveConduct(service, [of]) : conduct;
    raise(escalation_target, { code: "condition_met", ...(of && { behavior: of.name }), condition });
  }

  // A tool is called after its turn was decided, so its failure may be reported once the behavior has stopped applying.
  const tools = signals.failed_tools ?? [];
  const fallbacks =
    tools.length > 0 ? [behaviors, answered].flatMap((items) => fallbackAmong(input, items) ?? []) : [];
  const fallback = fallbacks.find(({ behavior }) => behavior !== undefined) ?? fallbacks[0];
  if (fallback) {
    const { target, ...by } = fallback;
    raise(target, { code: "tool_failed", ...by, tools });
  }

  const needed = conduct.min_confidence ?? 0;
  // A behavior brings the same results on every turn, so they call for a person only when something starts.
  const [weakest] = resultsOf(applied.some(({ starts }) => starts) ? applied : [], input)
    .filter(({ confidence }) => confidence < needed)
    .sort((a, b) => a.confidence - b.confidence);
  if (weakest) {
    const { confidence } = weakest;
    raise(conduct.escalation_target, {
      code: "low_confidence",
      source: sourceOf(weakest),
      confidence,
      needed,
    });
  }
  return escalations;
}
