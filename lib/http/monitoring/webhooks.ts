import { createWebhook, deleteWebhook, replaceSecret, updateWebhook } from "@/db/webhook-store";
import { newWebhookSchema, webhookEditSchema } from "@/lib/domain/webhook";
import { liveWebhookTargets, retryDelivery, sendTest, webhookViews } from "@/lib/monitoring/webhooks/manage";
import { newSigningSecret } from "@/lib/runtime/reporting/send-webhook";
import { createRouter, idParams, route } from "../route";

export const webhookRoutes = createRouter()
  // Every webhook, without its address or secret.
  .get(
    "/",
    route("configure", {}, ({ studio }) => webhookViews(studio)),
  )
  .post(
    "/",
    route("configure", { body: newWebhookSchema }, async ({ studio, actor, body }) => {
      const secret = newSigningSecret();
      const id = await createWebhook(studio.database, { ...body, secret }, actor.name);
      return { id, secret };
    }),
  )
  .put(
    "/:id",
    route(
      "configure",
      { params: idParams, body: webhookEditSchema },
      async ({ studio, actor, params, body }) => {
        const [{ id }, edit] = [params, body];
        await updateWebhook(studio.database, id, edit, await liveWebhookTargets(studio), actor.name);
      },
    ),
  )
  .delete(
    "/:id",
    route("configure", { params: idParams }, async ({ studio, actor, params }) => {
      await deleteWebhook(studio.database, params.id, await liveWebhookTargets(studio), actor.name);
    }),
  )
  .post(
    "/:id/secret",
    route("configure", { params: idParams }, async ({ studio, actor, params }) => {
      const secret = newSigningSecret();
      await replaceSecret(studio.database, params.id, secret, actor.name);
      return { secret };
    }),
  )
  .post(
    "/:id/test",
    route("configure", { params: idParams }, async ({ studio, params }) => ({
      problem: await sendTest(studio, params.id),
    })),
  )
  .post(
    "/deliveries/:id/retry",
    route("configure", { params: idParams }, async ({ studio, params }) => {
      await retryDelivery(studio, params.id);
    }),
  );
