import { readChange } from "@/db/change-store";
import { StudioError } from "@/lib/domain/errors";
import type { ReleaseContent } from "@/lib/domain/release";
import type { RunsOn } from "@/lib/domain/runs-on";
import { proposedWith, readReviewState, waitingIn } from "./review-state";
import type { StoresAnd } from "./stores";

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
  if (kind === "release") return studio.release(Number(number));
  const change = await readChange(studio.database, Number(number));
  if (change.state === "withdrawn") throw new StudioError("conflict", `Change ${number} has been withdrawn.`);
  if (change.state === "published") {
    return studio.release(Math.max(...change.entries.map(({ released_in }) => released_in ?? 0)));
  }
  const reviewState = await readReviewState(studio);
  return proposedWith(reviewState, waitingIn(reviewState, change));
}
