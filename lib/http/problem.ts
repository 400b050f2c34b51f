import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import {
  describeRequestProblems,
  type ErrorCode,
  type FieldProblem,
  fieldProblems,
  isStudioError,
} from "@/lib/domain/errors";

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

const WRONG_CONTENT_TYPE =
  'This route does not take that Content-Type. With JSON, send "Content-Type: application/json".';

/** An RFC 9457 problem. */
export interface Problem {
  status: number;
  detail: string;
  errors?: FieldProblem[];
}

export function toProblem(error: unknown): Problem {
  if (isStudioError(error)) return { status: STATUS[error.code], detail: error.message };
  if (error instanceof HTTPException) {
    return { status: error.status, detail: error.status === 415 ? WRONG_CONTENT_TYPE : error.message };
  }
  if (error instanceof z.core.$ZodError) {
    const errors = fieldProblems(error);
    return { status: 400, detail: describeRequestProblems(errors), errors };
  }
  if (
    error instanceof Error &&
    "code" in error &&
    (error.code === "SQLITE_FULL" || error.code === "ENOSPC")
  ) {
    return {
      status: 507,
      detail: "The server's disk is full, so nothing was saved. Free some space and try again.",
    };
  }
  const reference = crypto.randomUUID().slice(0, 8);
  console.error(`Unexpected error ${reference}:`, error);
  return {
    status: 500,
    detail: `Something went wrong on the server. Its log has the cause, under ${reference}.`,
  };
}

export function problemResponse(error: unknown): Response {
  const problem = toProblem(error);
  return Response.json(problem, {
    status: problem.status,
    headers: {
      "content-type": "application/problem+json",
      ...(problem.status === 401 && { "www-authenticate": "Bearer" }),
    },
  });
}
