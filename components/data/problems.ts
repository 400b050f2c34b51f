import { type FieldProblem, messageOf } from "@/lib/domain/errors";
import { ApiError } from "./api";

/** What the server said of each field. Any other failure is one problem, of the form as a whole. */
export function problemsOf(error: unknown): FieldProblem[] {
  if (error instanceof ApiError && error.fields.length > 0) return error.fields;
  return error ? [{ field: "", message: messageOf(error) }] : [];
}

export function isWithin(field: string, parent: string): boolean {
  return field === parent || field.startsWith(`${parent}.`) || field.startsWith(`${parent}[`);
}

/** A sentence about the problem at or under a field, for `Field`'s `error`. */
export function errorAt(
  problems: readonly FieldProblem[],
  field: string,
  label: (field: string) => string = () => "This",
): string | undefined {
  const problem = problems.find((found) => isWithin(found.field, field));
  return problem && wordProblem(problem, label);
}

export function wordProblem({ field, message }: FieldProblem, label: (field: string) => string): string {
  if (field === "") return message;
  return /^\p{Lu}/u.test(message) ? `${label(field)}: ${message}` : `${label(field)} ${message}.`;
}
