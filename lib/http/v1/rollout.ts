import { createRoute, z } from "@hono/zod-openapi";
import { listRollouts } from "@/db/rollout-store";
import { StudioError } from "@/lib/domain/errors";
import { noteSchema } from "@/lib/domain/fields";
import {
  alarmSchema,
  guardSchema,
  isOpen,
  ROLLOUT_STATES,
  shareSchema,
  splitSchema,
  stepSchema,
} from "@/lib/domain/rollout";
import { resultsSchema } from "@/lib/shipping/rollouts/results";
import { endRollout, rolloutPage, widenRollout } from "@/lib/shipping/rollouts/steer";
import type { Studio } from "@/lib/studio/studio";
import { answer, createRouter, jsonBody, requires } from "../route";

const rolloutSchema = z
  .object({
    ...splitSchema.shape,
    state: z.enum(ROLLOUT_STATES).describe("`paused`: the guard has stopped it from widening."),
    older: z.int().describe("The release on the older side."),
    newer: z.int().describe("The release on the newer side."),
    guard: guardSchema,
    alarm: alarmSchema.nullable(),
    safeguards_gained: z.array(z.string()).describe("What those on the older release go without."),
    simulated: z.boolean().describe("The results are of the sample's made-up conversations."),
    steps: z.array(stepSchema),
    results: resultsSchema,
  })
  .openapi("Rollout");

const common = { path: "/", tags: ["Rollout"], responses: { 200: answer("The rollout", rolloutSchema) } };

async function openNumber({ database }: Studio): Promise<number> {
  const [last] = await listRollouts(database);
  if (last && isOpen(last)) return last.number;
  const why = last?.steps.at(-1);
  const past = why ? ` The last was ${last?.state} by ${why.by}. ${why.reason}` : "";
  throw new StudioError("not_found", `No rollout is open.${past}`.trim());
}

async function describe(studio: Studio, number: number): Promise<z.infer<typeof rolloutSchema>> {
  return rolloutSchema.parse(await rolloutPage(studio, number));
}

/** A paused rollout is resumed by a person in the studio, so there is no route for that. */
export const rolloutResource = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      ...common,
      method: "get",
      operationId: "getRollout",
      summary: "Get the open rollout, with its results",
      description: "Answers 404 if none is open.",
    }),
    async (context) => {
      const { studio } = context.var;
      return context.json(await describe(studio, await openNumber(studio)), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      ...common,
      method: "put",
      operationId: "widenRollout",
      summary: "Widen the rollout, or complete it with 100",
      description: "Answers 409 for a smaller share, and while the guard has paused it.",
      request: { body: jsonBody(z.strictObject({ share: shareSchema })) },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const number = await openNumber(studio);
      await widenRollout(studio, number, context.req.valid("json").share, actor.name);
      return context.json(await describe(studio, number), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      ...common,
      method: "delete",
      operationId: "endRollout",
      summary: "End the rollout, and return everyone to the older release",
      description: "A new release has the older one's content and hash.",
      request: { query: z.object({ reason: noteSchema }) },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const number = await openNumber(studio);
      await endRollout(studio, number, context.req.valid("query").reason, actor);
      return context.json(await describe(studio, number), 200);
    },
  );
