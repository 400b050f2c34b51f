import { z } from "zod";
import { messageTextSchema } from "./conversation";
import { idSchema, linesSchema, nameSchema, namesSchema, noteSchema, text } from "./fields";
import { LIMITS } from "./limits";
import { userModelSchema } from "./persona";
import { MAX_TURNS, scriptTurnSchema } from "./script";

export const RUBRIC_NAMES = [
  "relevance",
  "repetition",
  "tone",
  "invention",
  "overconfidence",
  "timing",
  "coherence",
  "use_of_context",
  "next_steps",
] as const;
export type RubricName = (typeof RUBRIC_NAMES)[number];

const EXPECTED_MODES = ["overwrite", "merge", "none", "not_overwrite"] as const;
export type ExpectedMode = (typeof EXPECTED_MODES)[number];

/** The cause of an escalation that the turn must raise, or `none`. */
export const ESCALATION_NAMES = {
  condition_met: "An escalation condition",
  behavior_started: "A behavior that starts",
  turn_limit: "A turn limit",
  low_confidence: "A result of low confidence",
  tool_failed: "A failed tool",
  none: "Nothing: nobody is called",
} as const;
export type ExpectedEscalation = keyof typeof ESCALATION_NAMES;
const EXPECTED_ESCALATIONS = Object.keys(ESCALATION_NAMES) as ExpectedEscalation[];

/** The expectations that list behaviors, by id. */
export const BEHAVIOR_EXPECTATIONS = ["in_pool", "selected", "not_selected"] as const;

const behaviorIdsSchema = z.array(idSchema).max(LIMITS.linesPerList).default([]);

/** What must hold on one turn. Whatever is left empty is not checked. */
export const expectationsSchema = z.strictObject({
  in_pool: behaviorIdsSchema,
  selected: behaviorIdsSchema,
  not_selected: behaviorIdsSchema,
  mode: z.enum(EXPECTED_MODES).nullable().default(null),
  prompt_has: linesSchema,
  prompt_lacks: linesSchema,
  tools_offered: namesSchema,
  tools_not_offered: namesSchema,
  /** Absent, so that older content keeps its hash. */
  escalation: z.enum(EXPECTED_ESCALATIONS).optional(),
  reply_contains: linesSchema,
  reply_avoids: linesSchema,
  rubrics: z.array(z.enum(RUBRIC_NAMES)).max(RUBRIC_NAMES.length).default([]),
  /** Rubrics in the author's own words. */
  criteria: linesSchema,
});
export type Expectations = z.infer<typeof expectationsSchema>;

/** A scripted `reply` is what later turns see. Reply checks never read it. */
export const scenarioTurnSchema = scriptTurnSchema.extend({
  /** The user has come back: this turn begins a new conversation, with what the earlier ones remembered. */
  later: z.boolean().optional(),
  expect: expectationsSchema.prefault({}),
});
export type ScenarioTurn = z.infer<typeof scenarioTurnSchema>;

/** A saved conversation with expectations. It is no part of a snapshot, so it cannot feed a selector. */
export const scenarioSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  /** The id of the service that it runs on. */
  service: text(LIMITS.name).default(""),
  persona: idSchema.nullable().default(null),
  /** Laid over the persona's, field by field. */
  user_model: userModelSchema.default({}),
  /** What the agent said before the user's first message. */
  opening: messageTextSchema.default(""),
  turns: z.array(scenarioTurnSchema).max(MAX_TURNS).default([]),
  /** Part of its service's safety suite. */
  is_safety: z.boolean().default(false),
  /** Why it is accepted that this case does not pass. It still runs, but fails no suite. */
  known_gap: noteSchema,
  is_archived: z.boolean().default(false),
});
export type Scenario = z.infer<typeof scenarioSchema>;

export function countExpectations({ mode, escalation, ...lists }: Expectations): number {
  return Object.values(lists).flat().length + [mode, escalation].filter(Boolean).length;
}

export function checksReply({ reply_contains, reply_avoids, rubrics, criteria }: Expectations): boolean {
  return [reply_contains, reply_avoids, rubrics, criteria].some((list) => list.length > 0);
}

export function isSafetyCase({ is_safety, is_archived }: Scenario): boolean {
  return is_safety && !is_archived;
}
