import { z } from "@hono/zod-openapi";
import {
  beginOidc,
  openSession,
  signedInPerson,
  signInSchema,
  signInWithPassword,
  signOut,
} from "@/lib/accounts/sessions";
import { personRoleSchema } from "@/lib/domain/account";
import { localPathSchema } from "@/lib/domain/local-path";
import { samplePerson } from "@/lib/studio/first-run/sample";
import { sessionView } from "@/lib/studio/first-run/session-view";
import { createRouter, route } from "../route";
import { setCookies } from "./identity";

/** Open to anyone: these routes are how a browser comes by a session. */
export const signInRoutes = createRouter()
  // Who is signed in, if anyone, and the ways to sign in.
  .get(
    "/session",
    route("anyone", {}, async ({ studio, context }) => {
      context.header("cache-control", "no-store");
      return sessionView(studio, await signedInPerson(studio, context.req.raw.headers));
    }),
  )
  .post(
    "/sign-in",
    route("anyone", { body: signInSchema }, async ({ studio, body, context }) => {
      const { headers } = context.req.raw;
      setCookies(context, await signInWithPassword(studio, body, headers));
    }),
  )
  .post(
    "/sign-in/oidc",
    route("anyone", { body: z.object({ next: localPathSchema }) }, async ({ studio, body, context }) => {
      const { url, cookies } = await beginOidc(studio, body.next);
      setCookies(context, cookies);
      return { url };
    }),
  )
  .post(
    "/sample/sign-in",
    route("anyone", { body: z.object({ role: personRoleSchema }) }, async ({ studio, body, context }) => {
      setCookies(context, await openSession(studio, await samplePerson(studio, body.role)));
    }),
  )
  .post(
    "/sign-out",
    route("anyone", {}, async ({ studio, context }) => {
      setCookies(context, await signOut(studio, context.req.raw.headers));
    }),
  );
