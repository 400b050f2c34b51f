import { createRoute, z } from "@hono/zod-openapi";
import { getRelease, listReleases } from "@/db/release-store";
import { itemKeySchema } from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import { pageOf, pageQuery, pageSchema } from "@/lib/domain/paging";
import type { Release } from "@/lib/domain/release";
import { versionInfoSchema } from "@/lib/domain/snapshot";
import { answer, createRouter, numberParams, requires } from "../route";

/** Parsing with it drops what the screens use and the API does not promise. */
export const releaseInfoSchema = z
  .object({
    number: z.int().describe("The highest is live, for all conversations unless a rollout is open."),
    hash: z.string(),
    author: z.string(),
    created_at: z.iso.datetime(),
    note: z.string(),
    change: z.int().nullable().describe("The change that it shipped."),
    models: z.object({ embedding: z.string(), selector: z.string().nullable() }),
    approvals: z.array(
      itemKeySchema.extend({
        version: z.int(),
        reviewer: z.string(),
        reason: z.string(),
        at: z.iso.datetime(),
      }),
    ),
    exceptions: z.array(z.object({ kind: z.string(), by: z.string(), reason: z.string() })),
  })
  .openapi("ReleaseInfo");

const pinned = z.array(versionInfoSchema.pick({ id: true, version: true, hash: true }));

const releaseSchema = z
  .object({
    ...releaseInfoSchema.shape,
    services: pinned,
    behaviors: pinned,
    scenarios: pinned,
    pair_rules: pinned,
  })
  .openapi("Release");

const tags = ["Releases"];
const oneRelease = { 200: answer("The release, with the versions that it holds", releaseSchema) };

function expectLive(release: Release | undefined): Release {
  if (!release) throw new StudioError("not_found", "Nothing is published yet.");
  return release;
}

export const releaseResource = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/",
      operationId: "listReleases",
      tags,
      summary: "List releases, the live one first",
      request: { query: pageQuery },
      responses: { 200: answer("One page", pageSchema(releaseInfoSchema)) },
    }),
    async (context) => {
      const releases = await listReleases(context.var.studio.database);
      const page = pageOf(releases, context.req.valid("query"), ({ number }) => number);
      return context.json(pageSchema(releaseInfoSchema).parse(page), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/live",
      operationId: "getLiveRelease",
      tags,
      summary: "Get the live release",
      description: "During a rollout, its newer side.",
      responses: oneRelease,
    }),
    async (context) => context.json(releaseSchema.parse(expectLive(await context.var.studio.live())), 200),
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{number}",
      operationId: "getRelease",
      tags,
      summary: "Get a release",
      request: { params: numberParams },
      responses: oneRelease,
    }),
    async (context) => {
      const release = await getRelease(context.var.studio.database, context.req.valid("param").number);
      return context.json(releaseSchema.parse(release), 200);
    },
  );
