import { waiverStore } from "@/db/version-store";
import type { Actor } from "@/lib/auth/permissions";
import { StudioError } from "@/lib/domain/errors";
import type { Version } from "@/lib/domain/snapshot";
import type { Waiver } from "@/lib/domain/waiver";
import type { Studio } from "@/lib/studio/studio";
import { runChecks } from "./run-checks";

/** Accepts a finding of the saved workspace, for as long as what it rests on stays the same. */
export async function waive(
  studio: Studio,
  findingId: string,
  reason: string,
  actor: Actor,
): Promise<Version<Waiver>> {
  const workspace = await studio.workspace();
  const finding = (await runChecks(workspace, studio.models.similarity)).find(({ id }) => id === findingId);
  if (!finding) throw new StudioError("not_found", "This finding has been fixed or has changed since.");
  if (finding.waivable_by === "nobody") {
    throw new StudioError("invalid", "A blocking finding cannot be waived. It has to be fixed.");
  }
  if (finding.waiver) throw new StudioError("conflict", "This finding has been waived already.");

  const { id, check, fingerprint } = finding;
  return waiverStore.save(studio.database, {
    id,
    content: { check, behaviors: finding.behaviors.map((behavior) => behavior.id), reason, fingerprint },
    baseVersion: workspace.waivers.find((waiver) => waiver.id === id)?.version ?? 0,
    author: actor.name,
    byReviewer: actor.permissions.includes("review"),
  });
}

/** Opens the finding again. The waiver and its reason stay on record. */
export async function withdrawWaiver(
  { database }: Studio,
  id: string,
  note: string,
  actor: Actor,
): Promise<Version<Waiver>> {
  const { content, version } = await waiverStore.get(database, id);
  const archived = { ...content, is_archived: true };
  return waiverStore.save(database, {
    id,
    content: archived,
    baseVersion: version,
    author: actor.name,
    note,
  });
}
