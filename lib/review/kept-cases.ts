import { findPerson } from "@/db/account-store";
import { scenarioStore } from "@/db/version-store";
import type { Actor } from "@/lib/auth/permissions";
import { type Change, type ItemKey, keyOf } from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import type { Desk } from "./desk";
import { byId } from "./drafts";

/**
 * A new safety case that a reviewer put in a change goes wherever the change goes: only a reviewer can leave it out.
 * Its first version counts, so that archiving it is no way around.
 */
export async function expectCasesKept(
  { studio: { database }, live }: Desk,
  { entries }: Change,
  kept: readonly ItemKey[],
  actor: Actor,
): Promise<void> {
  if (actor.permissions.includes("review")) return;
  const keys = new Set(kept.map(keyOf));
  for (const entry of entries) {
    if (entry.kind !== "scenarios" || keys.has(keyOf(entry)) || byId(live.scenarios, entry.id)) continue;
    const first = (await scenarioStore.history(database, entry.id)).at(-1);
    if (!first?.content.is_safety || first.author === actor.name) continue;
    const role = (await findPerson(database, first.author))?.role;
    if (role !== "reviewer" && role !== "admin") continue;
    const message = `${first.author} added the safety case "${first.content.name}". Only a reviewer can leave it out.`;
    throw new StudioError("forbidden", message);
  }
}
