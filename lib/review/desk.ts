import { LRUCache } from "lru-cache";
import { isAlone } from "@/db/lone-admin";
import { withdrawnVersions } from "@/db/release-store";
import { behaviorStore } from "@/db/version-store";
import type { Behavior } from "@/lib/domain/behavior";
import { type Change, type ItemKey, keyOf } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { modelsNamedBy, RELEASED_LISTS, type ReleaseContent } from "@/lib/domain/release";
import type { Version } from "@/lib/domain/snapshot";
import type { Studio } from "@/lib/studio/studio";
import { type Draft, draftsOver, NOTHING_LIVE, overlay } from "./drafts";

/** One reading of what is live and what is drafted. All of a request's reasoning rests on the same one. */
export interface Desk {
  studio: Studio;
  /** 0 before the first release. */
  liveNumber: number;
  live: ReleaseContent;
  latest: ReleaseContent;
  /** By `keyOf`. */
  drafts: ReadonlyMap<string, Draft>;
  withdrawn: readonly Version<Behavior>[];
  /** No second account has ever existed. */
  alone: boolean;
}

export async function openDesk(studio: Studio): Promise<Desk> {
  const { database, models } = studio;
  const release = await studio.live();
  const live = release ?? NOTHING_LIVE;
  const latest = { ...(await studio.workspace()), models: modelsNamedBy(models.settings) };
  return {
    studio,
    liveNumber: release?.number ?? 0,
    live,
    latest,
    drafts: new Map(draftsOver(live, latest).map((draft) => [keyOf(draft), draft])),
    withdrawn: behaviorStore.pinned(database, await withdrawnVersions(database)),
    alone: await isAlone(database),
  };
}

/** Those of the items that differ from what is live, in the workspace's order. */
export function draftsAmong({ drafts }: Desk, items: readonly ItemKey[]): Draft[] {
  const wanted = new Set(items.map(keyOf));
  return [...drafts].flatMap(([key, draft]) => (wanted.has(key) ? draft : []));
}

/** The drafts that a change has yet to ship. */
export function waitingIn(desk: Desk, { state, entries }: Change): Draft[] {
  const waiting = entries.filter(({ released_in }) => state === "open" && released_in === null);
  return draftsAmong(desk, waiting);
}

/** Goes by content, so that saving a withdrawn version again does not free it. */
export function isBarred({ withdrawn }: Desk, { hash }: { hash: string }): boolean {
  return withdrawn.some((version) => version.hash === hash);
}

const proposals = new WeakMap<Studio, LRUCache<string, ReleaseContent>>();

/** The same object for the same versions, so that caches hold. */
export function interned(studio: Studio, content: ReleaseContent): ReleaseContent {
  const versions = RELEASED_LISTS.map((list) => content[list].map(({ id, version }) => [id, version]));
  const key = contentHash([versions, content.models]);
  const known = proposals.get(studio) ?? new LRUCache<string, ReleaseContent>({ max: 32 });
  proposals.set(studio, known);
  const proposed = known.get(key) ?? content;
  known.set(key, proposed);
  return proposed;
}

/** What would be live with these drafts. */
export function proposedWith({ studio, live, latest }: Desk, drafts: readonly ItemKey[]): ReleaseContent {
  return interned(studio, overlay(live, latest, drafts));
}
