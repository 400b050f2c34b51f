import type { Batch, BatchSide } from "@/lib/domain/batch";

export const STATES: Record<Batch["state"], string> = {
  running: "Running",
  finished: "Finished",
  cancelled: "Cancelled",
  broken: "Stopped early",
};

export function sideName({ release }: BatchSide): string {
  return release === null ? "Drafts" : `Release ${release}`;
}
