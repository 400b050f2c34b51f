import { z } from "@hono/zod-openapi";
import { noteSchema } from "@/lib/domain/fields";
import { ITEM_KINDS, itemHistory, saveItem } from "@/lib/workspace/items";
import { createRouter, idParams, route } from "../route";

const itemParams = idParams.extend({ kind: z.enum(ITEM_KINDS) });

const editSchema = z.object({
  content: z.unknown(),
  /** The version that was edited, or 0 to create the item. */
  base_version: z.int().min(0),
  note: noteSchema,
});

/** Behaviors, services and personas are all saved the same way: as one more version. */
export const itemRoutes = createRouter()
  .get(
    "/:kind/:id/versions",
    route("read", { params: itemParams }, ({ studio, params }) =>
      itemHistory(studio, params.kind, params.id),
    ),
  )
  .post(
    "/:kind/:id/versions",
    route("author", { params: itemParams, body: editSchema }, ({ studio, actor, params, body }) => {
      const { kind, id } = params;
      const { content, base_version, note } = body;
      const { name: author, permissions } = actor;
      const byReviewer = permissions.includes("review");
      const edit = { id, content, note, baseVersion: base_version, author, byReviewer };
      return saveItem(studio, kind, edit);
    }),
  );
