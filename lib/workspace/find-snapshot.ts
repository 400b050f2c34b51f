import { LRUCache } from "lru-cache";
import { readChange } from "@/db/change-store";
import { getRelease } from "@/db/release-store";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Release, ReleaseContent } from "@/lib/domain/release";
import type { RunsOn } from "@/lib/domain/runs-on";
import { proposedWith, readReviewState, waitingIn } from "./review-state";
import type { Stores, StoresAnd } from "./stores";

const releasesOf = perObject(() => new LRUCache<number, Release>({ max: 8 }));

function keptRelease(studio: Stores, number: number): Promise<Release> {
  return cachedOnceDone(releasesOf(studio), number, () => getRelease(studio.database, number));
}

/** The same object for as long as its content is the same. Once a change has shipped, it stands for its last release. */
export async function findSnapshot(
  studio: StoresAnd<"models">,
  runsOn: Exclude<RunsOn, "drafts">,
): Promise<ReleaseContent> {
  if (runsOn === "live") {
    const live = await studio.live();
    if (!live) throw new StudioError("not_found", "Nothing has been published yet. Run the drafts instead.");
    return live;
  }
  const [kind, number] = runsOn.split(":");
  if (kind === "release") return keptRelease(studio, Number(number));
  const change = await readChange(studio.database, Number(number));
  if (change.state === "withdrawn") throw new StudioError("conflict", `Change ${number} has been withdrawn.`);
  if (change.state === "published") {
    return keptRelease(studio, Math.max(...change.entries.map(({ released_in }) => released_in ?? 0)));
  }
  const reviewState = await readReviewState(studio);
  return proposedWith(reviewState, waitingIn(reviewState, change));
}
