import { StudioError } from "@/lib/domain/errors";

export interface FileProblem {
  /** As in `line 12` or `row 3`. */
  place?: string;
  /** As in `behaviors[2].name`. */
  field?: string;
  message: string;
}

const PROBLEMS_SHOWN = 10;

/** The one error that readers throw, with a line for each problem. */
export function invalidFile(fileName: string, problems: readonly FileProblem[]): StudioError {
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ place, field, message }) => `${[fileName, place, field].filter(Boolean).join(", ")}: ${message}`);
  if (problems.length > PROBLEMS_SHOWN) lines.push(`... and ${problems.length - PROBLEMS_SHOWN} more`);
  return new StudioError("invalid", lines.join("\n"));
}
