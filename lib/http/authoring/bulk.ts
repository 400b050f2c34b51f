import { z } from "@hono/zod-openapi";
import { bulkEditSchema, editBehaviors } from "@/lib/authoring/bulk-edit";
import { idSchema, lineSchema } from "@/lib/domain/fields";
import { waive } from "@/lib/quality/checks/waivers";
import { createRouter, route } from "../route";

const waiversSchema = z.object({ findings: z.array(idSchema).min(1, "cannot be empty"), reason: lineSchema });

/** What the library does to a selection. Each request is saved whole or not at all. */
export const bulkRoutes = createRouter()
  // What was saved, or what has to be accepted first.
  .post(
    "/edits",
    route("author", { body: bulkEditSchema }, ({ studio, actor, body }) =>
      editBehaviors(studio, body, actor),
    ),
  )
  .post(
    "/waivers",
    route("author", { body: waiversSchema }, async ({ studio, actor, body }) => ({
      count: (await waive(studio, body.findings, body.reason, actor)).length,
    })),
  );
