import { z } from "zod";
import { readChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { spokenTextSchema } from "@/lib/domain/script";
import { servicesInUse } from "@/lib/domain/snapshot";
import { behaviorsOn } from "@/lib/quality/scenarios/cases";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { byId, keyFields } from "@/lib/workspace/drafts";
import { saveItem } from "@/lib/workspace/items";
import { partOf, proposedWith, readReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { replay, type TurnOutcome } from "./replay";
import { amendChange } from "./submit";

const MOST_MESSAGES = 50;
const QUOTED_LENGTH = 60;

const messagesSchema = z.object({
  service_id: idSchema,
  messages: z
    .array(spokenTextSchema)
    .min(1, "cannot be empty")
    .max(MOST_MESSAGES, `can hold at most ${MOST_MESSAGES} at a time`),
});

export const probeRequestSchema = messagesSchema.extend({
  /** Each message follows the one before. Otherwise each opens a conversation of its own. */
  in_sequence: z.boolean(),
});

export interface ProbedTurn {
  /** The conversation up to this turn. */
  messages: string[];
  live: TurnOutcome;
  proposed: TurnOutcome;
}

/** What a reviewer's own messages fire, live and with the change, under the local selector. Nothing is stored. */
export async function probe(
  studio: StoresAnd<"models">,
  number: number,
  { service_id, messages, in_sequence }: z.infer<typeof probeRequestSchema>,
): Promise<ProbedTurn[]> {
  const reviewState = await readReviewState(studio);
  const content = proposedWith(reviewState, partOf(reviewState, await readChange(studio.database, number)));
  if ([reviewState.live, content].every((side) => servicesInUse(side, [service_id]).length === 0)) {
    throw new StudioError("not_found", `No service "${service_id}" is live or in change ${number}.`);
  }
  const dependencies = studioDependencies(studio, false);
  const probed: ProbedTurn[] = [];
  for (const texts of in_sequence ? [messages] : messages.map((text) => [text])) {
    const script = { opening: "", turns: texts.map((text) => ({ text, signals: {} })) };
    const one = { service_id, user_model: {}, script };
    const before = await replay(one, reviewState.live, dependencies);
    for (const [index, proposed] of (await replay(one, content, dependencies)).entries()) {
      const live = before[index];
      if (live) probed.push({ messages: texts.slice(0, index + 1), live, proposed });
    }
  }
  return probed;
}

export const caseRequestSchema = messagesSchema.extend({
  behavior_id: idSchema,
  /** What is expected of it on the last message. */
  fires: z.boolean(),
});

/** Saves the messages as a safety scenario, and puts it in the change, whose checks then depend on it. */
export async function addSafetyCase(
  studio: StoresAnd<"models">,
  number: number,
  { service_id, messages, behavior_id, fires }: z.infer<typeof caseRequestSchema>,
  actor: Actor,
): Promise<void> {
  const change = await readChange(studio.database, number);
  const reviewState = await readReviewState(studio);
  const drafts = partOf(reviewState, change);
  const behavior = byId(behaviorsOn(proposedWith(reviewState, drafts), service_id), behavior_id);
  if (!behavior) {
    throw new StudioError("invalid", `"${behavior_id}" would not run on "${service_id}" with this change.`);
  }
  const quoted = [...(messages.at(-1) ?? "")].slice(0, QUOTED_LENGTH).join("");
  const verb = fires ? "fires" : "stays quiet";
  const expect = { [fires ? "selected" : "not_selected"]: [behavior_id] };
  const content = {
    name: `${behavior.content.name.slice(0, QUOTED_LENGTH)} ${verb} on: ${quoted}`,
    service: service_id,
    is_safety: true,
    turns: messages.map((text, index) => (index === messages.length - 1 ? { text, expect } : { text })),
  };
  const id = crypto.randomUUID();
  const note = `Added in the review of change ${number}`;
  await saveItem(studio, "scenarios", { id, content, note, baseVersion: 0, author: actor.name });
  const items = [...drafts.map(keyFields), { kind: "scenarios", id } as const];
  await amendChange(studio, number, { title: change.title, description: change.description, items }, actor);
}
