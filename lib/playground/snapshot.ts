import type { ConversationSetup } from "@/db/conversation-store";
import { behaviorStore } from "@/db/version-store";
import { StudioError } from "@/lib/domain/errors";
import { type Workspace, withDraft } from "@/lib/domain/snapshot";
import type { Studio } from "@/lib/studio/studio";

/** Pinned snapshots are kept, so that a conversation's turns share the engine's caches. */
const pinnedByWorkspace = new WeakMap<Workspace, Map<string, Workspace>>();

/** The one place that says what a conversation runs on: the latest versions, but for its pinned behavior. */
export async function snapshotFor(
  studio: Studio,
  { pinned }: Pick<ConversationSetup, "pinned">,
): Promise<Workspace> {
  const workspace = await studio.workspace();
  if (!pinned) return workspace;
  const known = pinnedByWorkspace.get(workspace) ?? new Map<string, Workspace>();
  pinnedByWorkspace.set(workspace, known);
  const key = JSON.stringify(pinned);
  const cached = known.get(key);
  if (cached) return cached;

  const history = await behaviorStore.history(studio.database, pinned.behavior_id);
  const behavior = history.find(({ version }) => version === pinned.version);
  if (!behavior) throw new StudioError("not_found", `This behavior has no version ${pinned.version}.`);
  const snapshot = { ...workspace, ...withDraft(workspace, behavior) };
  known.set(key, snapshot);
  return snapshot;
}
