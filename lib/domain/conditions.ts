import { z } from "zod";
import { phraseSchema, text } from "./fields";
import { LIMITS } from "./limits";

export const SUBJECT_NAMES = {
  state: "state",
  intent: "intent",
  emotion: "emotion tier",
  turn: "turn number",
  variable: "variable",
  user: "user model",
  applied: "behaviors that applied earlier",
} as const;
export type Subject = keyof typeof SUBJECT_NAMES;
export const SUBJECTS = Object.keys(SUBJECT_NAMES) as Subject[];

export const COMPARISON_NAMES = {
  one_of: "is",
  none_of: "is not",
  at_least: "is at least",
  at_most: "is at most",
  contains: "contains",
  known: "is known",
} as const;
export type Comparison = keyof typeof COMPARISON_NAMES;
export const COMPARISONS = Object.keys(COMPARISON_NAMES) as Comparison[];

/**
 * Text is compared without regard to case. `at_least` and `at_most` take a number or an emotion tier.
 * The values of `applied` are the ids of behaviors.
 */
export const conditionSchema = z.strictObject({
  on: z.enum(SUBJECTS),
  /** The name of the variable or of the user model's field. Dots reach into nested values. */
  field: text(LIMITS.name).default(""),
  is: z.enum(COMPARISONS).default("one_of"),
  values: z.array(phraseSchema).max(LIMITS.linesPerList).default([]),
});
export type Condition = z.infer<typeof conditionSchema>;

export const conditionsSchema = z.strictObject({
  match: z.enum(["all", "any"]).default("all"),
  rules: z.array(conditionSchema).max(LIMITS.linesPerList).default([]),
});
export type Conditions = z.infer<typeof conditionsSchema>;

/** What a user pays never decides whether a safeguard fires. */
export function testsTier({ on, field }: Condition): boolean {
  return on === "user" && /(^|[._])tier$/i.test(field);
}

export function testsMemories({ on, field }: Condition): boolean {
  return on === "user" && field === "memories";
}

/** The ids of the behaviors whose having applied, or not, the conditions ask about. */
export function followedBy({ rules }: Conditions): string[] {
  return rules.flatMap(({ on, values }) => (on === "applied" ? values : []));
}

/** The ids of all that decide whether the conditions hold: those that they ask about, and so on back. */
export function forerunnersOf(
  conditions: Conditions,
  behaviors: readonly { id: string; content: { conditions: Conditions } }[],
): Set<string> {
  const ids = new Set(followedBy(conditions));
  for (const id of ids) {
    for (const { content } of behaviors.filter((one) => one.id === id)) {
      for (const earlier of followedBy(content.conditions)) ids.add(earlier);
    }
  }
  return ids;
}

/** With each behavior that it names replaced: a name by its id, or an id by its name. */
export function mapBehaviors(condition: Condition, replace: (behavior: string) => string): Condition {
  return condition.on === "applied" ? { ...condition, values: condition.values.map(replace) } : condition;
}

/** As in "the user's tier is premium or trial". */
export function describeCondition(condition: Condition): string {
  const { on, field, is, values } = condition;
  const anyOf = (texts: readonly string[]): string =>
    new Intl.ListFormat("en", { type: "disjunction" }).format(texts);
  if (is === "one_of" || is === "none_of") {
    const not = is === "none_of" ? "not " : "";
    if (on === "applied") return `${anyOf(values)} has ${not}applied earlier in the conversation`;
    if (testsMemories(condition)) return `${anyOf(values.map((fact) => `“${fact}”`))} is ${not}remembered`;
  }
  const subjects: Partial<Record<Subject, string>> = {
    user: `the user's ${field}`,
    variable: `the variable ${field}`,
  };
  const subject = subjects[on] ?? `the ${SUBJECT_NAMES[on]}`;
  return `${subject} ${COMPARISON_NAMES[is]} ${is === "known" ? "" : anyOf(values)}`.trim();
}

/** These hold several values at once. */
const LIST_FIELDS = ["memories", "preferences", "history"];

function excludes(one: Condition, other: Condition): boolean {
  if (one.is !== "one_of" || one.on !== other.on || one.field !== other.field || one.values.length === 0)
    return false;
  const isShared = (value: string): boolean =>
    other.values.some((theirs) => theirs.toLowerCase() === value.toLowerCase());
  if (other.is === "none_of") return one.values.every(isShared);
  const holdsSeveral = one.on === "applied" || (one.on === "user" && LIST_FIELDS.includes(one.field));
  return other.is === "one_of" && !holdsSeveral && !one.values.some(isShared);
}

/** Whether the two plainly cannot hold on the same turn, as with "tier is free" and "tier is premium". */
export function areExclusive(a: Conditions, b: Conditions): boolean {
  const needed = ({ match, rules }: Conditions): Condition[] =>
    match === "all" || rules.length === 1 ? rules : [];
  return needed(a).some((one) => needed(b).some((other) => excludes(one, other) || excludes(other, one)));
}
