import { z } from "@hono/zod-openapi";
import { behaviorSchema } from "@/lib/domain/behavior";
import { lineSchema, noteSchema } from "@/lib/domain/fields";
import { reviewWithModel } from "@/lib/quality/checks/model-review";
import { checkDraft } from "@/lib/quality/checks/run-checks";
import { checkInStudio, withSentFields } from "@/lib/quality/checks/sent-fields";
import { waive, withdrawWaiver } from "@/lib/quality/checks/waivers";
import { tracked } from "@/lib/workspace/jobs";
import { createRouter, idParams, route } from "../route";

const draftBody = z.object({ content: behaviorSchema });

export const findingRoutes = createRouter()
  // Every finding, open or waived, blocking ones first.
  .get(
    "/",
    route("read", {}, ({ studio, actor }) =>
      tracked({ studio, actor }, "findings", async (onProgress) =>
        checkInStudio(studio, await studio.workspace(), onProgress),
      ),
    ),
  )
  // The findings that the behavior would have if it were saved.
  .post(
    "/drafts/:id",
    route("read", { params: idParams, body: draftBody }, ({ studio, actor, params, body }) => {
      const draft = { id: params.id, version: 0, ...body };
      return tracked({ studio, actor }, `draft-findings:${params.id}`, async (onProgress) =>
        checkDraft(
          draft,
          await withSentFields(studio, await studio.workspace(), [draft]),
          studio.models.similarity,
          onProgress,
        ),
      );
    }),
  )
  // The chat model's opinion on contradictions with the guidelines.
  .post(
    "/model-review",
    route("simulate", { body: draftBody }, async ({ studio, body, signal }) => {
      const { services } = await studio.workspace();
      return reviewWithModel(body.content, services, studio.models.chat, signal);
    }),
  )
  .post(
    "/:id/waiver",
    route(
      "author",
      { params: idParams, body: z.object({ reason: lineSchema }) },
      async ({ studio, actor, params, body: { reason } }) => {
        const [waiver] = await waive(studio, [params.id], reason, actor);
        return waiver;
      },
    ),
  )
  .post(
    "/waivers/:id/withdrawal",
    route(
      "author",
      { params: idParams, body: z.object({ reason: noteSchema }) },
      ({ studio, actor, params, body }) => withdrawWaiver(studio, params.id, body.reason, actor),
    ),
  );
