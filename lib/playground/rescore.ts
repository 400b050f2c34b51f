import { readPast, readSetup, readTurn } from "@/db/conversation-store";
import { StudioError } from "@/lib/domain/errors";
import type { BehaviorRef, CandidatesStage } from "@/lib/domain/trace";
import { runTurn } from "@/lib/engine";
import type { StoresAnd } from "@/lib/workspace/stores";
import { snapshotFor } from "./snapshot";
import { turnInput } from "./turn-input";

/** Stage 1 for one behavior, which is in one of the three lists. */
export type Placement = Pick<CandidatesStage, "pool" | "misses" | "exclusions">;

/** Scores a saved turn again, for a behavior that its trace leaves out. Asks no chat model and saves nothing. */
export async function rescore(
  studio: StoresAnd<"models">,
  id: string,
  number: number,
  behaviorId: string,
): Promise<Placement> {
  const { database } = studio;
  const setup = await readSetup(database, id);
  const turn = await readTurn(database, id, number);
  const snapshot = await snapshotFor(studio, setup);
  if (!snapshot.behaviors.some((behavior) => behavior.id === behaviorId && !behavior.content.is_archived)) {
    throw new StudioError("not_found", `There is no behavior in use with the id "${behaviorId}".`);
  }
  const input = turnInput(snapshot, setup, await readPast(database, id, number - 1), turn);
  const { candidates } = await runTurn(
    { ...input, explain: snapshot.behaviors.length },
    { ...studio.models.turnDependencies(), selectorModel: undefined },
  );
  const isAsked = ({ behavior }: { behavior: BehaviorRef }): boolean => behavior.id === behaviorId;
  return {
    pool: candidates.pool.filter(isAsked),
    misses: candidates.misses.filter(isAsked),
    exclusions: candidates.exclusions.filter(isAsked),
  };
}
