import { acceptanceSchema, acceptInvitation, readInvitation, tokenSchema } from "@/lib/accounts/invitations";
import { openSession } from "@/lib/accounts/sessions";
import { ownWorkspaceSchema, startOwnWorkspace } from "@/lib/studio/first-run/own-workspace";
import { makeSample, samplePerson } from "@/lib/studio/first-run/sample";
import { createRouter, route } from "../route";
import { setCookies } from "./identity";

/** Open to anyone: the first run and an invitation are the only ways to an account. Tokens stay out of URLs. */
export const joiningRoutes = createRouter()
  // The sample is made, and its admin is signed in.
  .post(
    "/first-run/example",
    route("anyone", {}, async ({ studio, context }) => {
      await makeSample(studio);
      setCookies(context, await openSession(studio, await samplePerson(studio, "admin")));
    }),
  )
  // The workspace is made, and its admin is signed in.
  .post(
    "/first-run/workspace",
    route("anyone", { body: ownWorkspaceSchema }, async ({ studio, body, context }) => {
      const started = await startOwnWorkspace(studio, body);
      setCookies(context, await openSession(started.studio, started.admin));
    }),
  )
  .post(
    "/invite/read",
    route("anyone", { body: tokenSchema }, ({ studio, body }) => readInvitation(studio.database, body.token)),
  )
  .post(
    "/invite/accept",
    route("anyone", { body: acceptanceSchema }, async ({ studio, body, context }) => {
      const person = await acceptInvitation(studio.database, body);
      setCookies(context, await openSession(studio, person));
    }),
  );
