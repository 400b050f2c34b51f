import { OpenAPIHono, z } from "@hono/zod-openapi";
import type { Context, Handler, MiddlewareHandler, TypedResponse } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { validator } from "hono/validator";
import { LRUCache } from "lru-cache";
import type { Actor, Permission } from "@/lib/accounts/permissions";
import { sha256 } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { changesBetween, STATE_HEADER } from "@/lib/domain/json-changes";
import { LIMITS } from "@/lib/domain/limits";
import type { Studio } from "@/lib/studio/studio";

export interface AppEnv {
  Variables: { studio: Studio; actor: Actor };
}

/** A router whose invalid requests reach the app's one error handler. */
export function createRouter(): OpenAPIHono<AppEnv> {
  return new OpenAPIHono<AppEnv>({
    defaultHook(result): void {
      if (!result.success) throw result.error;
    },
  });
}

export const limitBody = bodyLimit({
  maxSize: LIMITS.requestBytes,
  onError(): never {
    throw new StudioError("too_large", `A request can hold at most ${LIMITS.requestBytes / 2 ** 20} MB.`);
  },
});

interface Guard {
  "x-permission": Permission;
  middleware: MiddlewareHandler<AppEnv>;
}

function expectPermission({ permissions, key, role }: Actor, permission: Permission): void {
  if (permissions.includes(permission)) return;
  const held = key === undefined ? "" : ` This key has the role "${role}".`;
  throw new StudioError("forbidden", `You need the "${permission}" permission for this.${held}`);
}

/** Spread into a route of the documented API: it declares the permission and enforces it. */
export function requires(permission: Permission): Guard {
  return {
    "x-permission": permission,
    async middleware(context, next): Promise<void> {
      expectPermission(context.var.actor, permission);
      await next();
    },
  };
}

export const idParams = z.object({ id: idSchema });
export const numberParams = z.object({ number: z.coerce.number().int().min(1) });

interface JsonContent<Schema> {
  content: { "application/json": { schema: Schema } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema): JsonContent<Schema> & { required: true } {
  return { required: true, content: { "application/json": { schema } } };
}

/** The response of a public route. Its schema is a promise, and goes into the OpenAPI document. */
export function answer<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): JsonContent<Schema> & { description: string } {
  return { description, content: { "application/json": { schema } } };
}

/** The parts of a request, in the order in which they are checked, with Hono's name for each. */
const PARTS = { query: "query", params: "param", body: "json", form: "form" } as const;
type Part = keyof typeof PARTS;
type Schemas = Partial<Record<Part, z.ZodType>>;

const MEDIA_TYPES: Partial<Record<Part, RegExp>> = {
  body: /^application\/([\w.-]+\+)?json\b/i,
  form: /^multipart\/form-data\b/i,
};

type Asked<Given extends Schemas> = AppEnv["Variables"] & { [Name in keyof Given]: z.output<Given[Name]> } & {
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  context: Context<AppEnv>;
};

type Sent<Given extends Schemas> = {
  [Name in keyof Given & Part as (typeof PARTS)[Name]]: z.input<Given[Name]>;
};

type Answer<Result> = [Result] extends [Response] ? Response : Response & TypedResponse<Result, 200, "json">;

async function readPart(context: Context<AppEnv>, part: Part, schema: z.ZodType): Promise<unknown> {
  if (MEDIA_TYPES[part]?.test(context.req.header("content-type") ?? "") === false)
    throw new HTTPException(415);
  let sent: unknown;
  await validator(PARTS[part], (value: unknown) => {
    sent = value;
  })(context, async () => undefined);
  return schema.parseAsync(sent);
}

/** The answers that screens hold, by their hashes. One that is forgotten costs a whole answer. */
const held = new LRUCache<string, string>({
  max: 500,
  maxSize: 64 * 2 ** 20,
  sizeCalculation: ({ length }) => length,
});

/** A screen that names the answer which it holds is sent the changes from that one. */
function jsonResponse(context: Context<AppEnv>, result: unknown): Response {
  const known = context.req.header(STATE_HEADER);
  if (known === undefined) return context.json(result);
  const text = JSON.stringify(result);
  const [state, before] = [sha256(text), held.get(known)];
  held.set(state, text);
  const headers = { [STATE_HEADER]: state, "content-type": "application/json", "cache-control": "no-store" };
  if (before === undefined) return context.body(`{"value":${text}}`, 200, headers);
  const changes = state === known ? "same" : changesBetween(JSON.parse(before), JSON.parse(text));
  return context.body(JSON.stringify(changes), 200, headers);
}

/**
 * The handler of a route that only screens call. What `work` returns is sent as JSON, unless it is a `Response`.
 * The compiler checks both sides, so the answer needs no schema.
 */
export function route<Given extends Schemas, Result>(
  permission: Permission | "anyone",
  schemas: Given,
  work: (asked: Asked<Given>) => Result,
): Handler<AppEnv, string, { in: Sent<Given> }, Promise<Answer<Awaited<Result>>>> {
  async function handle(context: Context<AppEnv>): Promise<Answer<Awaited<Result>>> {
    if (permission !== "anyone") expectPermission(context.var.actor, permission);
    const asked: Record<string, unknown> = { ...context.var, signal: context.req.raw.signal, context };
    for (const part of Object.keys(PARTS) as Part[]) {
      if (schemas[part]) asked[part] = await readPart(context, part, schemas[part]);
    }
    const result: unknown = await work(asked as Asked<Given>);
    return (result instanceof Response ? result : jsonResponse(context, result ?? null)) as Answer<
      Awaited<Result>
    >;
  }
  return Object.assign(handle, { permission });
}
