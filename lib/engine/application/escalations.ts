import { isSafeguard } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { InjectedResult } from "@/lib/domain/injected-result";
import type { Escalation, EscalationCause } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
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
  }
}

/** Keeps both ends, since what matters in a long message often comes last. */
function shorten(text: string): string {
  const half = SUMMARY_MESSAGE_LENGTH / 2;
  return text.length > SUMMARY_MESSAGE_LENGTH ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}

export function raiseEscalations(input: ApplicationInput, conduct: Conduct): Escalation[] {
  const { service, state, applied, messages, signals, intent } = input;
  const behaviors = binding(input);
  const resultsOf = (sources: readonly Chosen[]): InjectedResult[] =>
    [...sources.flatMap(({ content }) => content.action.results), ...(signals.results ?? [])].filter(
      ({ text }) => text !== "",
    );
  const escalations: Escalation[] = [];

  function raise(target: string, cause: EscalationCause): void {
    const summary = {
      reason: reasonFor(cause),
      behaviors: behaviors.map(({ content }) => content.name),
      state: state?.name ?? null,
      intent,
      findings: resultsOf(applied).map(({ text, source, confidence }) => ({
        text: shorten(text),
        source,
        confidence,
      })),
      attempts: messages.filter(({ role }) => role === "assistant").length,
      messages: messages.slice(-SUMMARY_MESSAGES).map(({ role, text }) => ({ role, text: shorten(text) })),
    };
    escalations.push({ target: target || null, cause, summary });
  }

  for (const { content, starts, turnLimit } of behaviors) {
    const { name: behavior, action } = content;
    if (starts && action.escalate_to) raise(action.escalate_to, { code: "behavior_started", behavior });
    if (turnLimit === "now" && content.turn_limit !== null) {
      const target = resolveConduct(service, [content]).escalation_target;
      raise(target, { code: "turn_limit", behavior, turns: content.turn_limit });
    }
  }

  const needed = conduct.min_confidence ?? 0;
  // A behavior brings the same results on every turn, so they call for a person only when something starts.
  const [weakest] = resultsOf(applied.some(({ starts }) => starts) ? applied : [])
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
