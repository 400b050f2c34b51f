import type { BatchSide } from "@/lib/domain/batch";
import type { Suite } from "@/lib/domain/scenario-run";
import type { Snapshot } from "@/lib/domain/snapshot";

export function suiteName({ scope, service_id }: Suite, workspace: Snapshot | undefined): string {
  const name = scope === "safety" ? "Safety suite" : "Scenarios and examples";
  if (service_id === null) return name;
  return `${name} of ${workspace?.services.find(({ id }) => id === service_id)?.content.name ?? service_id}`;
}

export function sideName({ release }: BatchSide): string {
  return release === null ? "Drafts" : `Release ${release}`;
}
