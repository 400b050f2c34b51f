import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import {
  describeRequestProblems,
  type ErrorCode,
  type FieldProblem,
  fieldProblems,
  isStudioError,
} from "@/lib/domain/errors";
import { ERRORS_ONLY, type Log } from "@/lib/runtime/telemetry/log";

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

export const CODES = Object.keys(STATUS) as ErrorCode[];

const WRONG_CONTENT_TYPE =
  'This route does not take that Content-Type. With JSON, send "Content-Type: application/json".';

/** An RFC 9457 problem. */
export interface Problem {
  status: number;
  /** Stable, for programs. `detail` is for people. */
  code: ErrorCode | "internal";
  detail: string;
  errors?: FieldProblem[];
}

/** A fault that nobody foresaw goes to `log`, and the caller gets only its reference. */
export function toProblem(error: unknown, log: Log): Problem {
  if (isStudioError(error)) return { status: STATUS[error.code], code: error.code, detail: error.message };
  if (error instanceof HTTPException) {
    const { status, message } = error;
    const code = CODES.find((one) => STATUS[one] === status) ?? (status < 500 ? "invalid" : "internal");
    return { status, code, detail: status === 415 ? WRONG_CONTENT_TYPE : message };
  }
  if (error instanceof z.core.$ZodError) {
    const errors = fieldProblems(error);
    return { status: 400, code: "invalid", detail: describeRequestProblems(errors), errors };
  }
  if (
    error instanceof Error &&
    "code" in error &&
    (error.code === "SQLITE_FULL" || error.code === "ENOSPC")
  ) {
    return {
      status: 507,
      code: "unavailable",
      detail: "The server's disk is full, so nothing was saved. Free some space and try again.",
    };
  }
  const reference = crypto.randomUUID().slice(0, 8);
  log.error({ event: "unexpected_error", reference, err: error }, `Unexpected error ${reference}`);
  return {
    status: 500,
    code: "internal",
    detail: `Something went wrong on the server. Its log has the cause, under ${reference}.`,
  };
}

export function problemResponse(error: unknown, log: Log = ERRORS_ONLY): Response {
  const problem = toProblem(error, log);
  return Response.json(problem, {
    status: problem.status,
    headers: {
      "content-type": "application/problem+json",
      ...(problem.status === 401 && { "www-authenticate": "Bearer" }),
    },
  });
}
