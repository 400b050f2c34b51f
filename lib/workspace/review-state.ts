import { LRUCache } from "lru-cache";
import { listReviewers } from "@/db/account-store";
import { type DisputedVerdict, disputedVerdicts } from "@/db/change-store";
import type { Database } from "@/db/database";
import { isAlone } from "@/db/lone-admin";
import { listWithdrawals } from "@/db/release-store";
import { openRollout } from "@/db/rollout-store";
import type { Behavior } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import { type Change, type ItemKey, keyOf } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import { groupBy } from "@/lib/domain/group-by";
import {
  modelsNamedBy,
  RELEASED_LISTS,
  type Release,
  type ReleaseContent,
  type TakenOut,
} from "@/lib/domain/release";
import type { Rollout } from "@/lib/domain/rollout";
import { type Draft, draftsOver, NOTHING_LIVE, overlay } from "./drafts";
import type { Stores, StoresAnd } from "./stores";

/** What is live, and what may never be again. An incident needs no more than this. */
export interface Production {
  database: Database;
  /** 0 before the first release. */
  liveNumber: number;
  live: ReleaseContent;
  /** The open one, whose newer side `live` is. */
  rollout: Rollout | undefined;
  withdrawn: readonly TakenOut<Behavior>[];
  /** The hashes of withdrawn content. */
  barred: ReadonlySet<string>;
}

/** One reading of what is live and what is drafted. All of a request's reasoning rests on the same one. */
export interface ReviewState extends Production {
  studio: StoresAnd<"models">;
  latest: ReleaseContent;
  /** By `keyOf`. */
  drafts: ReadonlyMap<string, Draft>;
  /** By `keyOf`, for each item that was ever objected to: its verdicts from every change, oldest first. */
  disputes: ReadonlyMap<string, readonly DisputedVerdict[]>;
  /** Those who may review today. */
  reviewers: ReadonlySet<string>;
  /** No second account has ever existed. */
  alone: boolean;
}

export async function readProduction(database: Database, release: Release | undefined): Promise<Production> {
  const withdrawn = await listWithdrawals(database);
  // Saved again after an upgrade that added a field, the same content has another hash.
  const barred = new Set(withdrawn.flatMap(({ hash, content }) => [hash, contentHash(content)]));
  const rollout = await openRollout(database);
  return {
    database,
    liveNumber: release?.number ?? 0,
    live: release ?? NOTHING_LIVE,
    rollout,
    withdrawn,
    barred,
  };
}

export async function readReviewState(studio: StoresAnd<"models">): Promise<ReviewState> {
  const { database, models } = studio;
  const production = await readProduction(database, await studio.live());
  const latest = { ...(await studio.workspace()), models: modelsNamedBy(models.settings) };
  return {
    ...production,
    studio,
    latest,
    drafts: new Map(draftsOver(production.live, latest).map((draft) => [keyOf(draft), draft])),
    disputes: groupBy(await disputedVerdicts(database), keyOf),
    reviewers: await listReviewers(database),
    alone: await isAlone(database),
  };
}

/** Those of the items that differ from what is live, in the workspace's order. */
export function draftsAmong({ drafts }: ReviewState, items: readonly ItemKey[]): Draft[] {
  const wanted = new Set(items.map(keyOf));
  return [...drafts].flatMap(([key, draft]) => (wanted.has(key) ? draft : []));
}

/** The drafts that a change has yet to ship. */
export function waitingIn(reviewState: ReviewState, { state, entries }: Change): Draft[] {
  const waiting = entries.filter(({ released_in }) => state === "open" && released_in === null);
  return draftsAmong(reviewState, waiting);
}

/** All that waits in the change, or the chosen part of it. */
export function partOf(reviewState: ReviewState, change: Change, items?: readonly ItemKey[]): Draft[] {
  if (change.state !== "open")
    throw new StudioError("conflict", `Change ${change.number} has been ${change.state}.`);
  const waiting = waitingIn(reviewState, change);
  if (!items) return waiting;
  const keys = new Set(waiting.map(keyOf));
  const stranger = items.find((item) => !keys.has(keyOf(item)));
  if (stranger)
    throw new StudioError("conflict", `"${stranger.id}" has no draft waiting in change ${change.number}.`);
  return draftsAmong(reviewState, items);
}

/** Goes by content, so that saving a withdrawn version again does not free it. */
export function isBarred({ barred }: Production, { hash }: { hash: string }): boolean {
  return barred.has(hash);
}

const proposalsIn = perObject(() => new LRUCache<string, ReleaseContent>({ max: 32 }));

/** The same object for the same versions, so that caches hold. */
export function interned(studio: Stores, content: ReleaseContent): ReleaseContent {
  const versions = RELEASED_LISTS.map((list) => content[list].map(({ id, version }) => [id, version]));
  return cached(proposalsIn(studio), contentHash([versions, content.models]), () => content);
}

/** What would be live with these drafts. */
export function proposedWith(
  { studio, live, latest }: ReviewState,
  drafts: readonly ItemKey[],
): ReleaseContent {
  return interned(studio, overlay(live, latest, drafts));
}
