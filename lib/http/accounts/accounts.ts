import { listPeople } from "@/db/account-store";
import { workspaceKind } from "@/db/installation-store";
import { listInvitations, withdrawInvitation } from "@/db/invitation-store";
import { accessRequestSchema, setAccess } from "@/lib/accounts/access";
import { invitationRequestSchema, invite } from "@/lib/accounts/invitations";
import { changePassword, passwordChangeSchema, personAt } from "@/lib/accounts/passwords";
import { openSession } from "@/lib/accounts/sessions";
import type { Invitation, Person } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { exportWorkspace } from "@/lib/formats/export/export-workspace";
import { workspaceWithTests } from "@/lib/quality/test-sets/gather";
import { createRouter, idParams, route } from "../route";
import { setCookies } from "./identity";

export interface Roster {
  people: Person[];
  invitations: Invitation[];
}

export const accountRoutes = createRouter()
  // Every account, and the invitations that nobody has used.
  .get(
    "/people",
    route("manage_access", {}, async ({ studio }) => {
      const { database } = studio;
      return { people: await listPeople(database), invitations: await listInvitations(database) };
    }),
  )
  .patch(
    "/people/:id",
    route(
      "manage_access",
      { params: idParams, body: accessRequestSchema },
      ({ studio, actor, params, body }) => setAccess(studio.database, params.id, body, actor.name),
    ),
  )
  // The link, shown this once. It is relative unless STUDIO_URL is set.
  .post(
    "/invitations",
    route("manage_access", { body: invitationRequestSchema }, async ({ studio, actor, body }) => {
      const path = `/invite#${await invite(studio.database, body, actor.name)}`;
      const { STUDIO_URL } = studio.environment;
      return { link: STUDIO_URL ? new URL(path, STUDIO_URL).href : path };
    }),
  )
  .delete(
    "/invitations/:id",
    route("manage_access", { params: idParams }, async ({ studio, actor, params }) => {
      await withdrawInvitation(studio.database, params.id, actor.name);
    }),
  )
  // Your password is changed, and your other sessions have ended.
  .put(
    "/password",
    route("read", { body: passwordChangeSchema }, async ({ studio, actor, body, context }) => {
      if (actor.key !== undefined)
        throw new StudioError("forbidden", "A key cannot change its owner's password.");
      const person = await personAt(studio.database, actor.name);
      await changePassword(studio.database, person, body);
      setCookies(context, await openSession(studio, person));
    }),
  )
  // The sample with its edits, as a workspace file.
  .get(
    "/sample/export",
    route("read", {}, async ({ studio, actor }) => {
      if ((await workspaceKind(studio.database)) !== "sample")
        throw new StudioError("not_found", "This workspace is not the sample.");
      const { media_type, text } = exportWorkspace(await workspaceWithTests(studio, actor), "workspace-yaml");
      return { file_name: "sample-workspace.yaml", media_type, text };
    }),
  );
