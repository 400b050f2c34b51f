import { createRoute } from "@hono/zod-openapi";
import { listPeople } from "@/db/account-store";
import { workspaceKind } from "@/db/installation-store";
import { listInvitations, withdrawInvitation } from "@/db/invitation-store";
import { accessRequestSchema, setAccess } from "@/lib/accounts/access";
import { invitationRequestSchema, invite } from "@/lib/accounts/invitations";
import { changePassword, passwordChangeSchema, personAt } from "@/lib/accounts/passwords";
import { openSession } from "@/lib/accounts/sessions";
import type { Invitation, Person } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { type ExportedFile, exportWorkspace } from "@/lib/formats/export/export-workspace";
import { workspaceWithTests } from "@/lib/quality/test-sets/gather";
import { createRouter, idParams, jsonBody, requires, returns } from "../route";
import { setCookies } from "./identity";

export interface Roster {
  people: Person[];
  invitations: Invitation[];
}

export const accountRoutes = createRouter()
  .openapi(
    createRoute({
      ...requires("manage_access"),
      method: "get",
      path: "/people",
      responses: returns<Roster>("Every account, and the invitations that nobody has used"),
    }),
    async (context) => {
      const { database } = context.var.studio;
      return context.json(
        { people: await listPeople(database), invitations: await listInvitations(database) },
        200,
      );
    },
  )
  .openapi(
    createRoute({
      ...requires("manage_access"),
      method: "patch",
      path: "/people/{id}",
      request: { params: idParams, body: jsonBody(accessRequestSchema) },
      responses: returns<Person>("The account as it now is"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { id } = context.req.valid("param");
      return context.json(await setAccess(studio.database, id, context.req.valid("json"), actor.name), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("manage_access"),
      method: "post",
      path: "/invitations",
      request: { body: jsonBody(invitationRequestSchema) },
      responses: returns<{ link: string }>(
        "The link, shown this once. It is relative unless STUDIO_URL is set",
      ),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const path = `/invite#${await invite(studio.database, context.req.valid("json"), actor.name)}`;
      const { STUDIO_URL } = studio.environment;
      return context.json({ link: STUDIO_URL ? new URL(path, STUDIO_URL).href : path }, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("manage_access"),
      method: "delete",
      path: "/invitations/{id}",
      request: { params: idParams },
      responses: returns<null>("The link no longer works"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      await withdrawInvitation(studio.database, context.req.valid("param").id, actor.name);
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "put",
      path: "/password",
      request: { body: jsonBody(passwordChangeSchema) },
      responses: returns<null>("Your password is changed, and your other sessions have ended"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      if (actor.key !== undefined)
        throw new StudioError("forbidden", "A key cannot change its owner's password.");
      const person = await personAt(studio.database, actor.name);
      await changePassword(studio.database, person, context.req.valid("json"));
      setCookies(context, await openSession(studio, person));
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/sample/export",
      responses: returns<ExportedFile>("The sample with its edits, as a workspace file"),
    }),
    async (context) => {
      const { studio } = context.var;
      if ((await workspaceKind(studio.database)) !== "sample")
        throw new StudioError("not_found", "This workspace is not the sample.");
      const { media_type, text } = exportWorkspace(await workspaceWithTests(studio), "workspace-yaml");
      return context.json({ file_name: "sample-workspace.yaml", media_type, text }, 200);
    },
  );
