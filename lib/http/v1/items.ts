import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import type { Actor } from "@/lib/accounts/permissions";
import { behaviorSchema } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { idSchema, noteSchema } from "@/lib/domain/fields";
import { pageOf, pageQuery, pageSchema } from "@/lib/domain/paging";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import { type Version, versionInfoSchema } from "@/lib/domain/snapshot";
import { type ItemContent, type ItemKind, itemHistory, saveItem } from "@/lib/workspace/items";
import { type AppEnv, answer, createRouter, idParams, jsonBody, requires } from "../route";

interface Resource {
  noun: string;
  content: z.ZodType<ItemContent>;
  version: z.ZodType<Version<ItemContent>>;
}

function resource(noun: string, schema: z.ZodType<ItemContent>): Resource {
  const content = schema.meta({ id: noun });
  return { noun, content, version: versionInfoSchema.extend({ content }).meta({ id: `${noun}Version` }) };
}

const RESOURCES: Record<ItemKind, Resource> = {
  behaviors: resource("Behavior", behaviorSchema),
  services: resource("Service", serviceSchema),
  scenarios: resource("Scenario", scenarioSchema),
  personas: resource("Persona", personaSchema),
};

function authorship({ name, permissions }: Actor): { author: string; byReviewer: boolean } {
  return { author: name, byReviewer: permissions.includes("review") };
}

/** The drafts of one kind of item. `suffix` keeps the operation ids of an alias apart. */
export function itemResource(kind: ItemKind, suffix = ""): OpenAPIHono<AppEnv> {
  const { noun, content, version } = RESOURCES[kind];
  const name = noun.toLowerCase();
  const named = (
    operation: string,
    summary: string,
  ): { operationId: string; summary: string; tags: string[] } => ({
    operationId: operation + suffix,
    summary,
    tags: [`${noun}s${suffix && " (alias)"}`],
  });
  const router = createRouter();

  router.openapi(
    createRoute({
      ...requires("read"),
      ...named(`list${noun}s`, `List the latest version of each ${name}, oldest ${name} first`),
      method: "get",
      path: "/",
      request: { query: pageQuery },
      responses: { 200: answer("One page", pageSchema(version)) },
    }),
    async (context) => {
      const items: readonly Version<ItemContent>[] = (await context.var.studio.workspace())[kind];
      return context.json(
        pageOf(items, context.req.valid("query"), ({ id }) => id),
        200,
      );
    },
  );
  router.openapi(
    createRoute({
      ...requires("author"),
      ...named(`create${noun}`, `Create a ${name}, as a draft`),
      method: "post",
      path: "/",
      request: { body: jsonBody(z.strictObject({ id: idSchema.optional(), content, note: noteSchema })) },
      responses: { 201: answer("Its first version", version) },
    }),
    async (context) => {
      const { id = crypto.randomUUID(), ...body } = context.req.valid("json");
      const edit = { ...body, ...authorship(context.var.actor), id, baseVersion: 0 };
      return context.json(await saveItem(context.var.studio, kind, edit), 201);
    },
  );
  router.openapi(
    createRoute({
      ...requires("read"),
      ...named(`get${noun}`, `Get the latest version of a ${name}`),
      method: "get",
      path: "/{id}",
      request: { params: idParams },
      responses: { 200: answer("The version", version) },
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      const items: readonly Version<ItemContent>[] = (await context.var.studio.workspace())[kind];
      const latest = items.find((item) => item.id === id);
      if (!latest) throw new StudioError("not_found", `There is no ${name} with the id "${id}".`);
      return context.json(latest, 200);
    },
  );
  router.openapi(
    createRoute({
      ...requires("author"),
      ...named(`save${noun}`, `Save a new version of a ${name}, as a draft`),
      description: "Answers 409 if `base_version` is no longer the latest. To retire it, set `is_archived`.",
      method: "put",
      path: "/{id}",
      request: {
        params: idParams,
        body: jsonBody(z.strictObject({ content, base_version: z.int().min(1), note: noteSchema })),
      },
      responses: { 200: answer("The new version, or the latest if nothing changed", version) },
    }),
    async (context) => {
      const { base_version: baseVersion, ...body } = context.req.valid("json");
      const edit = { ...body, ...authorship(context.var.actor), ...context.req.valid("param"), baseVersion };
      return context.json(await saveItem(context.var.studio, kind, edit), 200);
    },
  );
  router.openapi(
    createRoute({
      ...requires("read"),
      ...named(`list${noun}Versions`, `List the versions of a ${name}, newest first`),
      method: "get",
      path: "/{id}/versions",
      request: { params: idParams, query: pageQuery },
      responses: { 200: answer("One page", pageSchema(version)) },
    }),
    async (context) => {
      const history = await itemHistory(context.var.studio, kind, context.req.valid("param").id);
      return context.json(
        pageOf(history, context.req.valid("query"), (one) => one.version),
        200,
      );
    },
  );
  router.openapi(
    createRoute({
      ...requires("read"),
      ...named(`get${noun}Version`, `Get one version of a ${name}`),
      method: "get",
      path: "/{id}/versions/{version}",
      request: { params: idParams.extend({ version: z.coerce.number().int().min(1) }) },
      responses: { 200: answer("The version", version) },
    }),
    async (context) => {
      const { id, version: number } = context.req.valid("param");
      const found = (await itemHistory(context.var.studio, kind, id)).find((one) => one.version === number);
      if (!found) throw new StudioError("not_found", `This ${name} has no version ${number}.`);
      return context.json(found, 200);
    },
  );
  return router;
}
