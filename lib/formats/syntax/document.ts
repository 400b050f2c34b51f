import { z } from "zod";
import type { StudioError } from "@/lib/domain/errors";
import { invalidFile } from "../file-problem";

export type Path = readonly (string | number)[];

/** Parsed JSON or YAML that remembers where each value came from. */
export interface Document {
  fileName: string;
  value: unknown;
  /** The line of the value, or of its nearest parent if it is absent. */
  lineOf(path: Path): number;
  /** A number or boolean as it was typed, so that the phrase `007` does not become `7`. */
  spellingOf(path: Path): string | undefined;
}

export interface PathProblem {
  path: Path;
  message: string;
}

export function invalidDocument(document: Document, problems: readonly PathProblem[]): StudioError {
  return invalidFile(
    document.fileName,
    problems.map(({ path, message }) => ({
      // Lazy, since finding a line costs a pass over the file and only the first few are shown.
      get place(): string {
        return `line ${document.lineOf(path)}`;
      },
      field: z.core.toDotPath(path),
      message,
    })),
  );
}

/** The path, then each of its parents up to the root. */
export function pathAndParents(path: Path): Path[] {
  return [path, ...path.map((_, dropped) => path.slice(0, -dropped - 1))];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
