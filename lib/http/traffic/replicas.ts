import { isDeepStrictEqual } from "node:util";
import { createRoute } from "@hono/zod-openapi";
import { pollAnswerSchema, replicaReportSchema, replicasOf, reportOn } from "@/lib/runtime/replica-registry";
import { connectView } from "@/lib/studio/hosting/connect-view";
import { liveBundles } from "@/lib/studio/hosting/live-bundles";
import { signingKey } from "@/lib/studio/hosting/signing-key";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { answer, createRouter, jsonBody, requires, route } from "../route";

/** Under `/api/v1/replicas`, where `StudioLink` sends all that a replica has to say. */
export const replicaRoutes = createRouter().openapi(
  createRoute({
    method: "post",
    path: "/poll",
    operationId: "pollAsReplica",
    tags: ["Replicas"],
    summary: "Report a replica's release, and get the live one if it differs",
    description: "`behavior-studio serve --from` calls this.",
    ...requires("run"),
    request: { body: jsonBody(replicaReportSchema) },
    responses: { 200: answer("What to run", pollAnswerSchema) },
  }),
  async (context) => {
    const { studio } = context.var;
    const report = context.req.valid("json");
    replicasOf(studio).set(report.id, { ...report, seen_at: new Date().toISOString() });
    const due = (await studio.live()) && reportOn(await studioHost(studio).services());
    // One that cannot split has all that it can use once it has the older side.
    const { release, rollout = due?.rollout } = report;
    const isCurrent = !due || isDeepStrictEqual(due, { release, rollout });
    const isKeyOld = report.signer && report.signer !== (await signingKey(studio.database)).signer;
    const needsNothing = (isCurrent && !isKeyOld) || report.stopping;
    return context.json({ bundles: needsNothing ? null : await liveBundles(studio) }, 200);
  },
);

/** What the Connect screen shows: the release, and the replicas that have reported. */
export const connectRoutes = createRouter().get(
  "/",
  route("read", {}, ({ studio }) => connectView(studio)),
);
