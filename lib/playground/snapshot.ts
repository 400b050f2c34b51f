import type { ConversationSetup } from "@/db/conversation-store";
import { behaviorStore } from "@/db/version-store";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { PinnedModels, ReleaseContent } from "@/lib/domain/release";
import type { RunsOn } from "@/lib/domain/runs-on";
import { type Workspace, withDraft } from "@/lib/domain/snapshot";
import type { TurnDependencies } from "@/lib/engine";
import { pinnedSelector } from "@/lib/models/pinned-models";
import { findSnapshot } from "@/lib/workspace/find-snapshot";
import type { StoresAnd } from "@/lib/workspace/stores";

/** One that comes from a release or a change has the models that it pins. */
export type PlaygroundSnapshot = Workspace & { models?: PinnedModels };

const withPersonas = perObject(() =>
  perObject((content: ReleaseContent, { notice, personas }: Workspace) => ({ ...content, notice, personas })),
);

/** Personas are always the latest: they are who talks, and no part of what is talked to. */
async function baseFor(studio: StoresAnd<"models">, runsOn: RunsOn): Promise<PlaygroundSnapshot> {
  const workspace = await studio.workspace();
  if (runsOn === "drafts") return workspace;
  return withPersonas(workspace.personas)(await findSnapshot(studio, runsOn), workspace);
}

/** Drafts run under the models of the settings, and anything else under those that it pins. */
export function dependenciesFor(
  { models }: StoresAnd<"models">,
  snapshot: PlaygroundSnapshot,
): TurnDependencies {
  const current = models.turnDependencies();
  return snapshot.models ? { ...current, selectorModel: pinnedSelector(models, snapshot.models) } : current;
}

/** Pinned snapshots are kept, so that a conversation's turns share the engine's caches. */
const pinnedOn = perObject(() => new Map<string, Workspace>());

/** The one place that says what a conversation runs on. Its pinned behavior is laid over that. */
export async function snapshotFor(
  studio: StoresAnd<"models">,
  { runs_on, pinned }: Pick<ConversationSetup, "runs_on" | "pinned">,
): Promise<PlaygroundSnapshot> {
  const workspace = await baseFor(studio, runs_on);
  if (!pinned) return workspace;
  return cachedOnceDone(pinnedOn(workspace), JSON.stringify(pinned), async () => {
    const history = await behaviorStore.history(studio.database, pinned.behavior_id);
    const behavior = history.find(({ version }) => version === pinned.version);
    if (!behavior) throw new StudioError("not_found", `This behavior has no version ${pinned.version}.`);
    return { ...workspace, ...withDraft(workspace, behavior) };
  });
}
