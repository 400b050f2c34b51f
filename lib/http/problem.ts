import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { type ErrorCode, type FieldProblem, fieldProblems, isStudioError } from "@/lib/domain/errors";

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unavailable: 503,
};

/** An RFC 9457 problem. */
export interface Problem {
  status: number;
  detail: string;
  errors?: FieldProblem[];
}

export function toProblem(error: unknown): Problem {
  if (isStudioError(error)) return { status: STATUS[error.code], detail: error.message };
  if (error instanceof HTTPException) return { status: error.status, detail: error.message };
  if (error instanceof z.core.$ZodError) {
    const errors = fieldProblems(error);
    const detail = errors.slice(0, 5).map(({ field, message }) => `${field || "request"}: ${message}`);
    return { status: 400, detail: detail.join("; "), errors };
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
    headers: { "content-type": "application/problem+json" },
  });
}
