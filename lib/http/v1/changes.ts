import { createRoute, z } from "@hono/zod-openapi";
import { listChanges } from "@/db/change-store";
import { getRelease } from "@/db/release-store";
import { itemKeySchema } from "@/lib/domain/change";
import { noteSchema } from "@/lib/domain/fields";
import { pageOf, pageQuery, pageSchema } from "@/lib/domain/paging";
import { publishChange, publishRequestSchema } from "@/lib/shipping/releases/publish";
import { changePage } from "@/lib/shipping/review/change-page";
import { RISKS } from "@/lib/shipping/review/reasons";
import { submissionSchema, submitChange, withdrawChange } from "@/lib/shipping/review/submit";
import { type AppEnv, answer, createRouter, jsonBody, numberParams, requires } from "../route";
import { releaseInfoSchema } from "./releases";

const stateSchema = z.enum(["open", "published", "withdrawn"]);

const infoSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    description: z.string(),
    author: z.string(),
    state: stateSchema,
    created_at: z.iso.datetime(),
  })
  .openapi("ChangeInfo");

const itemSchema = itemKeySchema.extend({
  name: z.string(),
  status: z.string().describe("Such as `awaiting`, `approved`, `changes_requested` or `rejected`."),
  reasons: z.array(z.object({ code: z.string(), message: z.string() })).describe("Why it needs a reviewer."),
});

const changeSchema = z
  .object({
    ...infoSchema.shape,
    status: z.string().describe("`ready` when no item waits for a verdict. Publishing also runs the tests."),
    risk: z.enum(RISKS),
    items: z.array(itemSchema).describe("What has yet to ship."),
    releases: z.array(z.int()).describe("The releases that shipped part or all of it."),
  })
  .openapi("Change");

const tags = ["Changes"];

async function describe(
  { studio, actor }: AppEnv["Variables"],
  number: number,
): Promise<z.infer<typeof changeSchema>> {
  return changeSchema.parse(await changePage(studio, number, actor));
}

/** A verdict is given by a person in the studio, so there is no route for one. */
export const changeResource = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/",
      operationId: "listChanges",
      tags,
      summary: "List changes, newest first",
      request: { query: pageQuery.extend({ state: stateSchema.default("open") }) },
      responses: { 200: answer("One page", pageSchema(infoSchema)) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const changes = await listChanges(context.var.studio.database, query.state);
      return context.json(pageSchema(infoSchema).parse(pageOf(changes, query, ({ number }) => number)), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("author"),
      method: "post",
      path: "/",
      operationId: "submitChange",
      tags,
      summary: "Submit drafts as a change",
      request: { body: jsonBody(submissionSchema) },
      responses: { 201: answer("The change", changeSchema) },
    }),
    async (context) => {
      const number = await submitChange(context.var.studio, context.req.valid("json"), context.var.actor);
      return context.json(await describe(context.var, number), 201);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{number}",
      operationId: "getChange",
      tags,
      summary: "Get a change, and where each of its items stands",
      request: { params: numberParams },
      responses: { 200: answer("The change", changeSchema) },
    }),
    async (context) => context.json(await describe(context.var, context.req.valid("param").number), 200),
  )
  .openapi(
    createRoute({
      ...requires("author"),
      method: "post",
      path: "/{number}/withdrawal",
      operationId: "withdrawChange",
      tags,
      summary: "Withdraw a change, keeping its drafts",
      request: { params: numberParams, body: jsonBody(z.object({ reason: noteSchema })) },
      responses: { 200: answer("The change", changeSchema) },
    }),
    async (context) => {
      const { number } = context.req.valid("param");
      await withdrawChange(context.var.studio, number, context.req.valid("json").reason, context.var.actor);
      return context.json(await describe(context.var, number), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      method: "post",
      path: "/{number}/publication",
      operationId: "publishChange",
      tags,
      summary: "Publish a change, through the gate",
      description: "Answers 409, with what stands in the way, if a check, an approval or a safety test does.",
      request: { params: numberParams, body: jsonBody(publishRequestSchema.omit({ hash: true })) },
      responses: { 201: answer("The new live release", releaseInfoSchema) },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const release = await publishChange(
        studio,
        context.req.valid("param").number,
        context.req.valid("json"),
        actor,
      );
      return context.json(releaseInfoSchema.parse(await getRelease(studio.database, release)), 201);
    },
  );
