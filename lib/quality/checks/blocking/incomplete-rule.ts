import { type Condition, SUBJECT_NAMES } from "@/lib/domain/conditions";
import type { TriggerTarget } from "@/lib/domain/triggers";
import { type Check, eachBehavior, type OwnFault } from "../check";

function conditionGap({ on, field, is, values }: Condition): string | undefined {
  if ((on === "user" || on === "variable") && !field) return "does not say which field it tests";
  if (on === "applied" && is !== "one_of" && is !== "none_of")
    return "can only ask whether a behavior has applied or not";
  if (is === "known") return undefined;
  if (values.length === 0) return "has no value to compare with";
  const isOrdered = is === "at_least" || is === "at_most";
  if (isOrdered && (on === "state" || on === "intent"))
    return `ranks the ${SUBJECT_NAMES[on]}, which has no order`;
  const needsNumber = on === "turn" || (isOrdered && on !== "emotion");
  return needsNumber && values.some((value) => !Number.isFinite(Number(value)))
    ? "needs a number"
    : undefined;
}

function triggerGap(
  aim: { target: TriggerTarget; variable: string },
  phrases: readonly string[],
): string | undefined {
  if (phrases.length === 0) return "is empty";
  return aim.target === "variable" && !aim.variable ? "does not say which variable it reads" : undefined;
}

function faultsAt(field: string, noun: string, gaps: readonly (string | undefined)[]): OwnFault[] {
  return gaps.flatMap((gap, position) =>
    gap ? [{ field, problem: `${noun} ${position + 1} ${gap}.`, remedy: "Complete it, or remove it." }] : [],
  );
}

export const incompleteRule: Check = {
  id: "incomplete-rule",
  severity: "blocking",
  title: "Incomplete condition or keyword",
  why: "The engine cannot test it, so the behavior would not fire when you expect it to.",
  find: eachBehavior(({ conditions, keywords, targeted_triggers, alongside }) => [
    ...faultsAt("conditions", "Condition", conditions.rules.map(conditionGap)),
    ...faultsAt(
      "keywords",
      "Keyword trigger",
      keywords.map((keyword) => triggerGap(keyword, keyword.words)),
    ),
    ...faultsAt(
      "targeted_triggers",
      "Targeted trigger",
      targeted_triggers.map((trigger) => triggerGap(trigger, trigger.phrases)),
    ),
    ...(alongside?.behaviors.length === 0 && alongside.domains.length === 0
      ? [
          {
            field: "alongside",
            problem: "It applies alongside nothing.",
            remedy: "Name a behavior or a domain, or remove the section.",
          },
        ]
      : []),
  ]),
};
