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

/** Text is compared without regard to case. `at_least` and `at_most` take a number or an emotion tier. */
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

/** As in "the user's tier is premium or trial". */
export function describeCondition({ on, field, is, values }: Condition): string {
  const subjects: Partial<Record<Subject, string>> = {
    user: `the user's ${field}`,
    variable: `the variable ${field}`,
  };
  const subject = subjects[on] ?? `the ${SUBJECT_NAMES[on]}`;
  const listed = is === "known" ? "" : new Intl.ListFormat("en", { type: "disjunction" }).format(values);
  return `${subject} ${COMPARISON_NAMES[is]} ${listed}`.trim();
}
