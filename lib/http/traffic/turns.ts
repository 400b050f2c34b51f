import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import type { Context, Next } from "hono";
import { continuitySchema } from "@/lib/domain/continuity";
import { idSchema } from "@/lib/domain/fields";
import type { Trace } from "@/lib/domain/trace";
import { turnPolicySchema } from "@/lib/domain/turn-policy";
import { findService } from "@/lib/runtime/find-service";
import { restTurn } from "@/lib/runtime/rest-turn";
import { sideFor } from "@/lib/runtime/split";
import { parentFrom } from "@/lib/runtime/telemetry/spans";
import type { Traffic } from "@/lib/runtime/traffic";
import { type PassiveResult, passiveSchema, turnRequestSchema } from "@/lib/runtime/turn-contract";
import { type AppEnv, answer, createRouter, jsonBody, requires } from "../route";

/** The studio and a replica mount the same routes, each over its own host. */
export type TrafficOf = (context: Context<AppEnv>) => Traffic;

const requestSchema = z
  .strictObject({
    service: idSchema.describe("Its name or id."),
    ...turnRequestSchema.shape,
    passive: passiveSchema,
  })
  .openapi("TurnRequest", {
    example: { service: "coach", messages: [{ role: "user", text: "How much protein should I eat?" }] },
  });

const resultSchema = z
  .object({
    id: z.string(),
    release: z.object({ number: z.int(), hash: z.string() }),
    shadow: z
      .boolean()
      .describe("If true, all but `trace` and `continuity` is as if no behavior had applied."),
    behaviors: z.array(z.string()).describe("Names, winner first."),
    unsure: z
      .array(z.string())
      .describe("Names of those that may apply. The prompt leaves them to your model."),
    question: z
      .string()
      .nullable()
      .describe("What the reply must end with, word for word, for a yes to end a held override."),
    remember: z
      .array(z.string())
      .describe("New facts about the user. Store them, and send them in the user model's `memories`."),
    mode: z.enum(["MERGE", "OVERWRITE"]).nullable(),
    prompt: z.string().describe("The system prompt."),
    tools: z.array(z.object({ name: z.string(), description: z.string() })),
    turn_policy: turnPolicySchema,
    fixed_reply: z.string().nullable().describe("The whole reply. Show it, and call no model."),
    checks: z
      .object({ required_wording: z.array(z.string()), forbidden_content: z.array(z.string()) })
      .describe("What to hold the model's reply to."),
    trace: z.custom<Trace | null>().openapi({
      type: ["object", "null"],
      description: "All that the turn scored and decided. Null only if `passive`.",
    }),
    continuity: continuitySchema.nullable().describe("Send it with the next turn. Null only if `passive`."),
  })
  .openapi("Turn") satisfies z.ZodType<Omit<PassiveResult, "trace">>;

/** Tells one API key from another. */
export function callerOf(context: Context<AppEnv>): string {
  const { name, key, keyId } = context.var.actor;
  return JSON.stringify([name, keyId ?? key]);
}

/** Overload, and a model or release that is still loading, all pass. */
export async function adviseRetry(context: Context, next: Next): Promise<void> {
  await next();
  if ([429, 503].includes(context.res.status) && !context.res.headers.has("retry-after"))
    context.header("retry-after", "1");
}

export function turnRoutes(trafficOf: TrafficOf): OpenAPIHono<AppEnv> {
  const router = createRouter();
  router.use("/", adviseRetry);
  router.openapi(
    createRoute({
      method: "post",
      path: "/",
      operationId: "runTurn",
      tags: ["Turns"],
      summary: "Run one turn on the live release",
      description: "Selects behaviors, delivers escalations, and gives all that you need to write the reply.",
      ...requires("run"),
      request: { body: jsonBody(requestSchema) },
      responses: { 200: answer("The turn", resultSchema) },
    }),
    async (context) => {
      const traffic = trafficOf(context);
      const { service, ...request } = context.req.valid("json");
      const live = sideFor(findService(await traffic.host.services(), service), request);
      const origin = { signal: context.req.raw.signal, parent: parentFrom(context.req.header()) };
      const result = await restTurn(traffic, live, request, { ...origin, caller: callerOf(context) });
      return context.json(result, 200);
    },
  );
  return router;
}
