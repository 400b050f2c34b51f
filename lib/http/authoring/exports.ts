import { createRoute, z } from "@hono/zod-openapi";
import { type ExportedFile, exportWorkspace, listLosses } from "@/lib/formats/export/export-workspace";
import { exportFormatSchema } from "@/lib/formats/export/formats";
import type { Loss } from "@/lib/formats/export/losses";
import { workspaceWithTests } from "@/lib/quality/test-sets/gather";
import { createRouter, jsonBody, requires, returns } from "../route";

const params = z.object({ format: exportFormatSchema });

/** Only YAML has comments, so the file's name says it too. */
const DRAFTS_COMMENT = "# The latest drafts. This is not a release, and may hold what nobody has approved.\n";

export const exportRoutes = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{format}/losses",
      request: { params },
      responses: returns<Loss[]>("What the format cannot hold, the protective first"),
    }),
    async (context) =>
      context.json(
        listLosses(await workspaceWithTests(context.var.studio), context.req.valid("param").format),
        200,
      ),
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "post",
      path: "/{format}",
      request: { params, body: jsonBody(z.object({ accept_protective_loss: z.boolean().default(false) })) },
      responses: returns<ExportedFile>("The latest drafts, as a file"),
    }),
    async (context) => {
      const { format } = context.req.valid("param");
      const acceptProtectiveLoss = context.req.valid("json").accept_protective_loss;
      const workspace = await workspaceWithTests(context.var.studio);
      const { file_name, media_type, text } = exportWorkspace(workspace, format, { acceptProtectiveLoss });
      const marked = format === "workspace-yaml" ? DRAFTS_COMMENT + text : text;
      return context.json({ file_name: `drafts-${file_name}`, media_type, text: marked }, 200);
    },
  );
