import { z } from "zod";

/**
 * What a simulation runs on: every draft laid over what is live, the live release as it moves, one release,
 * or the live release with one change laid over it.
 */
export const runsOnSchema = z.union(
  [z.enum(["drafts", "live"]), z.templateLiteral([z.enum(["release", "change"]), ":", z.int().min(1)])],
  'must be "drafts", "live", "release:N" or "change:N"',
);
export type RunsOn = z.infer<typeof runsOnSchema>;
