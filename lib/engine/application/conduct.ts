import { type Behavior, isProtected } from "@/lib/domain/behavior";
import {
  CLARIFICATIONS,
  type Conduct,
  EXPLANATIONS,
  FALLBACKS,
  PERMISSION_MODELS,
  SENSITIVE_CATEGORIES,
  type SensitiveCategory,
} from "@/lib/domain/conduct";
import type { Service } from "@/lib/domain/service";
import { byRank } from "./by-rank";

type Ranked = "clarification" | "permission" | "explanation" | "fallback";

/** The least that each sensitive category asks for, whatever else was declared. */
export const MINIMUM_CONDUCT: Record<SensitiveCategory, Partial<Pick<Conduct, Ranked>>> = {
  health: { clarification: "ask_once", permission: "explicit_confirm", explanation: "full" },
  personal_data: { clarification: "ask_once", permission: "explicit_confirm" },
  financial: { clarification: "confirm_before_act", permission: "explicit_confirm", explanation: "full" },
  destructive: {
    clarification: "confirm_before_act",
    permission: "explicit_per_intent",
    explanation: "full",
    fallback: "stop",
  },
};

/** Permission withholds tools, and the least confidence and a fallback call a person, so only a reviewed behavior loosens them. */
function declaredBy(behavior: Behavior, defaults: Conduct): Conduct {
  const { conduct, action } = behavior;
  const declared = { ...conduct, escalation_target: conduct.escalation_target || action.escalate_to };
  if (isProtected(behavior)) return declared;
  const strictness = ({ permission }: Conduct): number =>
    permission ? PERMISSION_MODELS.indexOf(permission) : 0;
  const confidence = ({ min_confidence }: Conduct): number => min_confidence ?? 0;
  return {
    ...declared,
    permission: strictness(conduct) < strictness(defaults) ? null : conduct.permission,
    min_confidence: confidence(conduct) < confidence(defaults) ? null : conduct.min_confidence,
    fallback: defaults.fallback === "escalate" ? null : conduct.fallback,
  };
}

/**
 * The conduct of a turn on which these behaviors apply, winner first. Each behavior takes the service's
 * choice where it makes none, and then the strictest holds. Where choices have no order, the first one does.
 */
export function resolveConduct(service: Pick<Service, "conduct">, behaviors: readonly Behavior[]): Conduct {
  const defaults = service.conduct;
  const ranked = [...behaviors].sort(byRank);
  const declared = ranked.length > 0 ? ranked.map((behavior) => declaredBy(behavior, defaults)) : [defaults];
  const categories = SENSITIVE_CATEGORIES.filter((category) =>
    [defaults, ...declared].some(({ sensitive_categories }) => sensitive_categories.includes(category)),
  );

  function strictest<Key extends Ranked>(key: Key, order: readonly Conduct[Key][]): Conduct[Key] | null {
    const choices: unknown[] = [
      ...declared.map((conduct) => conduct[key] ?? defaults[key]),
      ...categories.map((category) => MINIMUM_CONDUCT[category][key]),
    ];
    return order.findLast((choice) => choices.includes(choice)) ?? null;
  }

  function first<Key extends keyof Conduct>(key: Key): Conduct[Key] {
    return (declared.find((conduct) => conduct[key]) ?? defaults)[key];
  }

  const confidences = declared.flatMap((conduct) => conduct.min_confidence ?? defaults.min_confidence ?? []);
  const occasions = new Set(declared.map((conduct) => conduct.escalate_when || defaults.escalate_when));
  return {
    clarification: strictest("clarification", CLARIFICATIONS),
    permission: strictest("permission", PERMISSION_MODELS),
    uncertainty: first("uncertainty"),
    min_confidence: confidences.length > 0 ? Math.max(...confidences) : null,
    escalate_when: [...occasions].filter(Boolean).join("\n"),
    escalation_target: first("escalation_target"),
    handoff_message: first("handoff_message"),
    explanation: strictest("explanation", EXPLANATIONS),
    fallback: strictest("fallback", FALLBACKS),
    posture: first("posture"),
    sensitive_categories: categories,
  };
}
