import { APIError } from "openai";
import { causeOf } from "./failures";

/** The form of JSON request that a server accepts. */
export interface Dialect {
  format: "json_schema" | "json_object" | "none";
  tokenField: "max_tokens" | "max_completion_tokens";
  sendsTemperature: boolean;
}

/** `max_tokens` goes first because some servers ignore the other field without saying so. */
export const PREFERRED_DIALECT: Dialect = {
  format: "json_schema",
  tokenField: "max_tokens",
  sendsTemperature: true,
};

/**
 * The dialect to try after `error`, or null when no other could help.
 * A call that began with `first` changes the token field once at most, so its retries are bounded.
 */
export function nextDialect(error: unknown, tried: Dialect, first: Dialect): Dialect | null {
  if (!(error instanceof APIError) || causeOf(error) !== "rejected") return null;
  const said = `${error.param ?? ""} ${error.message}`;

  if (tried.sendsTemperature && /temperature/i.test(said)) return { ...tried, sendsTemperature: false };
  if (said.includes(tried.tokenField)) {
    if (tried.tokenField !== first.tokenField) return null;
    return {
      ...tried,
      tokenField: tried.tokenField === "max_tokens" ? "max_completion_tokens" : "max_tokens",
    };
  }
  // Servers word a refused format in many ways, so any other bad request is worth a plainer one.
  const mayBeFormat =
    error.status === 400 || error.status === 422 || /response_format|json_(schema|object)/i.test(said);
  if (!mayBeFormat || tried.format === "none") return null;
  return { ...tried, format: tried.format === "json_schema" ? "json_object" : "none" };
}
