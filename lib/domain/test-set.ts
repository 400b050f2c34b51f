import { stringify } from "safe-stable-stringify";
import { z } from "zod";
import { type Message, messageSchema, messageTextSchema } from "./conversation";
import { idSchema, nameSchema, text } from "./fields";
import { LIMITS } from "./limits";
import { type UserModel, userModelSchema } from "./persona";
import type { Workspace } from "./snapshot";

export const MOST_TESTS = 5_000;
export const MOST_EARLIER_MESSAGES = 40;
/** The set that scenarios are listed as. */
export const SCENARIO_SET = "Scenarios";
/** The set that takes turns kept from a suite or a batch. */
export const RUN_SET = "From runs";

/** A user's message, with what should happen on it. */
export const testContentSchema = z.object({
  text: messageTextSchema.trim().min(1, "cannot be empty"),
  earlier: z.array(messageSchema).max(MOST_EARLIER_MESSAGES).default([]),
  user_model: userModelSchema.default({}),
  /** A behavior's id, or the name of one that is yet to be written. Empty expects nothing, and null is undecided. */
  expected: text(LIMITS.name).nullable().default(null),
  /** It holds what a real user said, which a viewer cannot read. */
  is_real: z.boolean().optional(),
  /** The live conversation that it is deleted with. A test outlasts its decision, so it cannot point at that. */
  said_in: z.object({ conversation_id: idSchema, at: z.iso.datetime() }).optional(),
});
export type TestContent = z.infer<typeof testContentSchema>;

/** What a test keeps of a turn, whose last message is the user's. */
export function testOfTurn(turn: {
  messages: readonly Message[];
  user_model?: UserModel;
}): Pick<TestContent, "text" | "earlier" | "user_model"> {
  const { messages, user_model = {} } = turn;
  const earlier = messages.slice(-1 - MOST_EARLIER_MESSAGES, -1);
  return { text: messages.at(-1)?.text.trim() ?? "", earlier, user_model };
}

/** `decision_id` names the recorded turn whose words it holds. */
const newTestSchema = testContentSchema.extend({ decision_id: idSchema.nullish() });
export type NewTest = z.infer<typeof newTestSchema>;

export const newTestsSchema = z.object({
  set: nameSchema,
  tests: z
    .array(newTestSchema)
    .min(1, "cannot be empty")
    .max(MOST_TESTS, `has more than ${MOST_TESTS.toLocaleString("en")} rows`),
});

/** A set as a workspace file holds it. */
export const testSetSchema = z.strictObject({
  name: nameSchema,
  service: text(LIMITS.name).optional(),
  tests: z
    .array(z.strictObject(testContentSchema.shape))
    .min(1, "cannot be empty")
    .max(MOST_TESTS, `has more than ${MOST_TESTS.toLocaleString("en")} rows`),
});
export type TestSet = Required<z.infer<typeof testSetSchema>>;

/** Test sets have no versions and are in no release, so they travel beside the items. */
export type WorkspaceWithTests = Workspace & { test_sets?: readonly TestSet[] };

/** The same for two tests that differ only in what they expect. */
export function messageKey({ text, earlier, user_model }: TestContent): string {
  return stringify([text, earlier, user_model]);
}

export const testEditSchema = z.object({
  ids: z.array(idSchema).min(1).max(MOST_TESTS),
  text: testContentSchema.shape.text.optional(),
  earlier: testContentSchema.shape.earlier.unwrap().optional(),
  expected: text(LIMITS.name).nullable().optional(),
});

export interface StoredTest extends TestContent {
  id: string;
  set: string;
}

/** Whether each test, by id, was right. */
export type Marks = Record<string, boolean>;
