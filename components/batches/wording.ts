import type { Batch, BatchSide } from "@/lib/domain/batch";

export const POLL_MS = 500;

export const STATES: Record<Batch["state"], string> = {
  running: "Running",
  finished: "Finished",
  cancelled: "Cancelled",
  broken: "Stopped early",
};

export function sideName({ release }: BatchSide): string {
  return release === null ? "Drafts" : `Release ${release}`;
}
