import { listKeys, revokeKey } from "@/db/key-store";
import { createKey } from "@/lib/accounts/keys";
import { personAt } from "@/lib/accounts/passwords";
import { newKeySchema } from "@/lib/domain/account";
import { createRouter, idParams, route } from "../route";

export const keyRoutes = createRouter()
  // Every key that has not been revoked, newest first.
  .get(
    "/",
    route("manage_access", {}, ({ studio }) => listKeys(studio.database)),
  )
  .post(
    "/",
    route("manage_access", { body: newKeySchema }, async ({ studio, actor, body }) => {
      const owner = await personAt(studio.database, actor.name);
      const key = await createKey(studio.database, { ...body, owner }, actor.name);
      return { key };
    }),
  )
  .delete(
    "/:id",
    route("manage_access", { params: idParams }, async ({ studio, actor, params }) => {
      await revokeKey(studio.database, params.id, actor.name);
    }),
  );
