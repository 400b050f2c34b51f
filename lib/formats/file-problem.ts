import { StudioError } from "@/lib/domain/errors";

export interface Location {
  file: string;
  /** As in `line 12` or `row 3`. */
  place?: string;
  /** As in `behaviors[2].name`, or a column's header. */
  field?: string;
}

export interface FileProblem extends Location {
  message: string;
}

const PROBLEMS_SHOWN = 10;

export function describeProblem({ file, place, field, message }: FileProblem): string {
  return `${[file, place, field].filter(Boolean).join(", ")}: ${message}`;
}

/** The one error that readers throw. Its message has a line for each of the first problems. */
export class FileError extends StudioError {
  constructor(readonly problems: readonly FileProblem[]) {
    const lines = problems.slice(0, PROBLEMS_SHOWN).map(describeProblem);
    if (problems.length > PROBLEMS_SHOWN) lines.push(`... and ${problems.length - PROBLEMS_SHOWN} more`);
    super("invalid", lines.join("\n"));
  }
}

/** For a reader that takes all or nothing. */
export function refuseInvalid(invalid: readonly { problems: readonly FileProblem[] }[]): void {
  if (invalid.length > 0) throw new FileError(invalid.flatMap(({ problems }) => problems));
}

export function invalidFile(file: string, problems: readonly Omit<FileProblem, "file">[]): FileError {
  return new FileError(problems.map((problem) => ({ file, ...problem })));
}
