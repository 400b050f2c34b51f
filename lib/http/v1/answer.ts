import type { z } from "@hono/zod-openapi";

interface Answer<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

/** The response of a public route. Its schema is a promise, and goes into the OpenAPI document. */
export function answer<Schema extends z.ZodType>(description: string, schema: Schema): Answer<Schema> {
  return { description, content: { "application/json": { schema } } };
}
