import type { z } from "zod";
import { conform, GROUPED_DIGITS, type OnUnknownField } from "./conform";
import { type Document, invalidDocument, isRecord, type PathProblem } from "./document";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of named fields",
  record: "a set of named fields",
};

/** Words for people who write files, in place of zod's words for programmers. */
function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value" && issue.input === undefined) return "is missing";
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}`;
  if (issue.code === "too_big" && issue.origin === "array") return `has more than ${issue.maximum} entries`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}`;
  if (issue.code === "too_small") return `must be at least ${issue.minimum}`;
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "is missing";
  if (issue.input === null) return "cannot be empty";
  if (issue.expected === "string" && isRecord(issue.input)) {
    return "must be text. Put quotes around text that holds a colon or starts with a brace.";
  }
  if (issue.expected === "number" && typeof issue.input === "string" && GROUPED_DIGITS.test(issue.input)) {
    return `is "${issue.input}", which can be read in two ways. Write it with no separator between thousands.`;
  }
  return `must be ${KINDS[issue.expected] ?? issue.expected}`;
}

/** As against an option of a union that has another shape altogether. */
function isAboutContent({ code, path }: z.core.$ZodIssue): boolean {
  return code !== "invalid_type" || path.length > 0;
}

function problemsOf(issue: z.core.$ZodIssue): PathProblem[] {
  const path = issue.path.filter((step) => typeof step !== "symbol");
  if (issue.code === "invalid_union") {
    const [first = []] = issue.errors;
    const closest = issue.errors.find((errors) => errors.every(isAboutContent)) ?? first;
    return closest.flatMap(problemsOf).map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
  }
  if (issue.code !== "unrecognized_keys") return [{ path, message: issue.message }];
  return issue.keys.map((key) => ({ path: [...path, key], message: "is not a known field" }));
}

/** The document as the schema's type, or an error that names the line and field of each problem. */
export function validate<Value>(
  schema: z.ZodType<Value>,
  document: Document,
  onUnknown?: OnUnknownField,
): Value {
  const result = schema.safeParse(conform(schema, document, onUnknown), { error: plainMessage });
  if (!result.success) throw invalidDocument(document, result.error.issues.flatMap(problemsOf));
  return result.data;
}
