import { waiverStore } from "@/db/version-store";
import type { Actor } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import type { Version } from "@/lib/domain/snapshot";
import type { Waiver } from "@/lib/domain/waiver";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { checkInStudio } from "./sent-fields";

/**
 * Accepts findings of the saved workspace for one reason: all of them, or none. Each waiver holds for as long as
 * what its finding rests on stays the same.
 */
export async function waive(
  studio: StoresAnd<"models">,
  findingIds: readonly string[],
  reason: string,
  actor: Actor,
): Promise<Version<Waiver>[]> {
  const workspace = await studio.workspace();
  const findings = new Map((await checkInStudio(studio, workspace)).map((one) => [one.id, one]));
  const versions = new Map(workspace.waivers.map(({ id, version }) => [id, version]));
  const edits = [...new Set(findingIds)].map((id) => {
    const finding = findings.get(id);
    if (!finding) {
      throw new StudioError(
        "not_found",
        "Nothing was waived: a finding has been fixed or has changed since.",
      );
    }
    const { title, check, fingerprint, behaviors } = finding;
    if (finding.waivable_by === "nobody") {
      throw new StudioError("invalid", `Nothing was waived: "${title}" is blocking, and has to be fixed.`);
    }
    if (finding.waiver)
      throw new StudioError("conflict", `Nothing was waived: "${title}" has a waiver already.`);
    return {
      id,
      content: { check, behaviors: behaviors.map((behavior) => behavior.id), reason, fingerprint },
      baseVersion: versions.get(id) ?? 0,
      author: actor.name,
      byReviewer: actor.permissions.includes("review"),
    };
  });
  return waiverStore.saveAll(studio.database, edits);
}

/** Opens the finding again. The waiver and its reason stay on record. */
export async function withdrawWaiver(
  { database }: Stores,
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
