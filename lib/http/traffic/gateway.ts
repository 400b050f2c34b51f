import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import type { Context, Next } from "hono";
import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import { findService } from "@/lib/runtime/find-service";
import { type ChatRequest, chatRequestSchema, endUserOf } from "@/lib/runtime/gateway/chat-request";
import { completeChat } from "@/lib/runtime/gateway/complete-chat";
import { CONTINUITY_HEADER } from "@/lib/runtime/gateway/continuity-token";
import { openAiError } from "@/lib/runtime/gateway/errors";
import { chatWriter, type Writer } from "@/lib/runtime/gateway/respond";
import { responsesRequestSchema } from "@/lib/runtime/gateway/responses/request";
import { toChatRequest } from "@/lib/runtime/gateway/responses/to-chat";
import { ResponseWriter } from "@/lib/runtime/gateway/responses/writer";
import { sideFor } from "@/lib/runtime/split";
import { parentFrom } from "@/lib/runtime/telemetry/spans";
import type { Problem } from "../problem";
import { type AppEnv, createRouter, requires } from "../route";
import { adviseRetry, callerOf, type TrafficOf } from "./turns";

/** OpenAI's own reference describes these routes, so ours leaves them out. */
const COMMON = { ...requires("run"), hide: true, responses: { 200: { description: "As OpenAI's" } } };

/** Use it on `/v1/*` ahead of all else, so that a refused key is in OpenAI's shape too. */
export async function openAiErrors(context: Context, next: Next): Promise<void> {
  await next();
  const { headers, status } = context.res;
  if (!headers.get("content-type")?.startsWith("application/problem+json")) return;
  const { detail, errors }: Problem = await context.res.json();
  const isUnknownModel =
    status === 404 && /^\/v1\/(chat\/completions$|responses$|models\/)/.test(context.req.path);
  const fields = isUnknownModel
    ? { param: "model", code: "model_not_found" }
    : { param: errors?.[0]?.field || null };
  context.res = Response.json({ error: openAiError(status, detail, fields) }, { status });
  context.res.headers.set("content-type", "application/json");
  context.res.headers.delete("content-length");
}

function asModel({ service }: LiveService): object {
  return { id: service.content.name, object: "model", created: 0, owned_by: "behavior-studio" };
}

/** Whatever its content type says, as OpenAI's server reads it. */
async function readJson({ req }: Context): Promise<unknown> {
  return req.json().catch((cause: unknown) => {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new StudioError("invalid", "The request's body is not valid JSON.", { cause });
  });
}

export function gatewayRoutes(trafficOf: TrafficOf): OpenAPIHono<AppEnv> {
  async function complete(
    context: Context<AppEnv>,
    request: ChatRequest,
    writerFor: (model: string) => Writer,
  ): Promise<Response> {
    const traffic = trafficOf(context);
    const asker = { ...request.studio, user: endUserOf(request) };
    const live = sideFor(findService(await traffic.host.services(), request.model), asker);
    const caller = {
      id: callerOf(context),
      token: context.req.header(CONTINUITY_HEADER),
      isFirstAttempt: context.req.header("x-stainless-retry-count") === "0",
      signal: context.req.raw.signal,
      parent: parentFrom(context.req.header()),
    };
    return completeChat(traffic, live, request, caller, writerFor(live.service.content.name));
  }

  const router = createRouter();
  router.use(adviseRetry);
  router.openapi(createRoute({ ...COMMON, method: "get", path: "/models" }), async (context) => {
    const services = await trafficOf(context).host.services();
    return context.json({ object: "list", data: services.map(asModel) });
  });
  router.openapi(
    createRoute({
      ...COMMON,
      method: "get",
      path: "/models/{id}",
      request: { params: z.object({ id: z.string() }) },
    }),
    async (context) => {
      const services = await trafficOf(context).host.services();
      return context.json(asModel(findService(services, context.req.valid("param").id)));
    },
  );
  router.openapi(createRoute({ ...COMMON, method: "post", path: "/chat/completions" }), async (context) =>
    complete(context, chatRequestSchema.parse(await readJson(context)), chatWriter),
  );
  router.openapi(createRoute({ ...COMMON, method: "post", path: "/responses" }), async (context) => {
    const request = responsesRequestSchema.parse(await readJson(context));
    // Unless it is told that nothing is stored, Vercel's AI SDK sends only the ids of earlier replies.
    const sendsIds = request.store !== false && /\bai-sdk\b/.test(context.req.header("user-agent") ?? "");
    return complete(context, toChatRequest(request), (model) => new ResponseWriter(request, model, sendsIds));
  });
  return router;
}
