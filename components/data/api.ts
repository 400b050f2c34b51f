import { hc } from "hono/client";
import { z } from "zod";
import type { FieldProblem } from "@/lib/domain/errors";
import type { OpenRoutes, StudioRoutes } from "@/lib/http/app";

/** Through its cache, Chromium holds a request until the last to the same address is answered, however outdated. */
const UNCACHED = { init: { cache: "no-store" } } as const;

export const api = hc<StudioRoutes>("/api/studio", UNCACHED);

/** The routes that need no session. */
export const openApi = hc<OpenRoutes>("/api/studio", UNCACHED);

const problemSchema = z.object({
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).default([]),
});

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the server did not answer. */
    readonly status: number,
    readonly fields: FieldProblem[] = [],
  ) {
    super(message);
  }
}

interface Answer<Body> {
  ok: boolean;
  status: number;
  json(): Promise<Body>;
}

/** The response if it is a success. Otherwise throws an `ApiError` whose message can be shown. */
export async function succeeded<Reply extends Answer<unknown>>(request: Promise<Reply>): Promise<Reply> {
  const response = await request.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    throw new ApiError("The studio's server did not answer. Check that it is running.", 0);
  });
  if (response.ok) return response;
  const problem = problemSchema.safeParse(await response.json().catch(() => null)).data;
  throw new ApiError(
    problem?.detail ?? `The server answered ${response.status}.`,
    response.status,
    problem?.errors,
  );
}

export async function call<Body>(request: Promise<Answer<Body>>): Promise<Body> {
  return (await succeeded(request)).json();
}
