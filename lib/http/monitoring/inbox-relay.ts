import { createRoute } from "@hono/zod-openapi";
import { deliverEscalation } from "@/lib/monitoring/escalations/deliver";
import { relayAnswerSchema, relayedEscalationSchema } from "@/lib/runtime/reporting/relay-contract";
import { clockLag } from "@/lib/runtime/studio-link";
import { createRouter, jsonBody, requires } from "../route";

export const relayRoutes = createRouter().openapi(
  createRoute({
    method: "post",
    path: "/",
    operationId: "deliverAsReplica",
    tags: ["Replicas"],
    summary: "Deliver an escalation that a replica raised",
    description: "`behavior-studio serve --from` calls this.",
    ...requires("run"),
    request: { body: jsonBody(relayedEscalationSchema) },
    responses: {
      200: {
        description: "The studio has it",
        content: { "application/json": { schema: relayAnswerSchema } },
      },
    },
  }),
  async (context) => {
    const { at, ...raised } = context.req.valid("json");
    const delivered = await deliverEscalation(
      context.var.studio,
      raised,
      new Date(at).toISOString(),
      clockLag(context.req.raw),
    );
    return context.json({ delivered }, 200);
  },
);
