import { z } from "@hono/zod-openapi";
import { settingsSchema } from "@/lib/domain/settings";
import { changeSettings, currentSettings, proposedSettings } from "@/lib/studio/settings/change-settings";
import { listChatModels } from "@/lib/studio/settings/list-chat-models";
import { runTestCase } from "@/lib/studio/settings/run-test-case";
import { createRouter, route } from "./route";

const changeSchema = z.partialRecord(settingsSchema.keyof(), z.unknown());
/** The address is required, so that a bare request calls no server. */
const chatServerSchema = z.object({ chat_base_url: z.string(), chat_api_key: z.string().optional() });

export const settingsRoutes = createRouter()
  .get(
    "/",
    route("configure", {}, ({ studio }) => currentSettings(studio)),
  )
  .patch(
    "/",
    route("configure", { body: changeSchema }, ({ studio, actor, body }) =>
      changeSettings(studio, body, actor.name),
    ),
  )
  // The chat server's models, were this change saved.
  .post(
    "/chat-models",
    route("configure", { body: chatServerSchema }, async ({ studio, body }) => {
      const { chat_base_url, ...key } = body;
      const isInForce = chat_base_url === studio.models.settings.chat_base_url;
      const settings = await proposedSettings(studio, isInForce ? key : { chat_base_url, ...key });
      return listChatModels(settings);
    }),
  )
  .post(
    "/embedder/restart",
    route("configure", {}, async ({ studio }) => {
      const { models } = studio;
      await models.restartEmbedder();
      return models.similarity.status();
    }),
  )
  // How the chat model did on one selection with a known answer.
  .post(
    "/test",
    route("configure", { body: z.object({ case: z.int().min(0) }) }, ({ studio, body }) =>
      runTestCase(studio.models, body.case),
    ),
  );
