import { useUndoableSave } from "@/components/drafts/use-undoable-save";
import type { Workspace } from "@/lib/domain/snapshot";
import type { Finding } from "@/lib/quality/checks/finding";

interface SavedFix {
  /** Undefined unless the version that was checked is the one at hand, since a fix replaces whole fields. */
  apply: (() => void) | undefined;
  busy: boolean;
}

/** Saves a finding's fix as a new version of its behavior, and offers to undo it. */
export function useSavedFix({ behaviors: [target], fix }: Finding, workspace: Workspace): SavedFix {
  const { save, busy } = useUndoableSave("behaviors");
  const item = workspace.behaviors.find(({ id, version }) => id === target?.id && version === target.version);
  if (!item || !fix) return { apply: undefined, busy };

  const done = (version: number): string => `Saved “${item.content.name}” as version ${version}`;
  const edit = { content: { ...item.content, ...fix.patch }, note: fix.label, done };
  return { apply: () => save(item, edit), busy };
}
