import { z } from "@hono/zod-openapi";
import { exportWorkspace, listLosses } from "@/lib/formats/export/export-workspace";
import { exportFormatSchema } from "@/lib/formats/export/formats";
import { workspaceWithTests } from "@/lib/quality/test-sets/gather";
import { createRouter, route } from "../route";

const params = z.object({ format: exportFormatSchema });

/** Only YAML has comments, so the file's name says it too. */
const DRAFTS_COMMENT = "# The latest drafts. This is not a release, and may hold what nobody has approved.\n";

export const exportRoutes = createRouter()
  // What the format cannot hold, the protective first.
  .get(
    "/:format/losses",
    route("read", { params }, async ({ studio, actor, params }) =>
      listLosses(await workspaceWithTests(studio, actor), params.format),
    ),
  )
  .post(
    "/:format",
    route(
      "read",
      { params, body: z.object({ accept_protective_loss: z.boolean().default(false) }) },
      async ({ studio, actor, params: { format }, body }) => {
        const acceptProtectiveLoss = body.accept_protective_loss;
        const workspace = await workspaceWithTests(studio, actor);
        const { file_name, media_type, text } = exportWorkspace(workspace, format, { acceptProtectiveLoss });
        const marked = format === "workspace-yaml" ? DRAFTS_COMMENT + text : text;
        return { file_name: `drafts-${file_name}`, media_type, text: marked };
      },
    ),
  );
