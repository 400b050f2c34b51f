import { toast } from "sonner";
import { useSaveItem } from "@/components/data/workspace";
import type { Finding } from "@/lib/checks/finding";
import { messageOf } from "@/lib/domain/errors";
import type { Workspace } from "@/lib/domain/snapshot";

const UNDO_MS = 10_000;

interface SavedFix {
  /** Undefined unless the version that was checked is the one at hand, since a fix replaces whole fields. */
  apply: (() => void) | undefined;
  busy: boolean;
}

/** Saves a finding's fix as a new version of its behavior, and offers to undo it. */
export function useSavedFix({ behaviors: [target], fix }: Finding, workspace: Workspace): SavedFix {
  const { mutateAsync: save, isPending: busy } = useSaveItem("behaviors");
  const item = workspace.behaviors.find(({ id, version }) => id === target?.id && version === target.version);
  if (!item || !fix) return { apply: undefined, busy };

  const { id, version, content } = item;
  const fail = (error: unknown): void => {
    toast.error(`“${content.name}” was not changed`, { description: messageOf(error) });
  };
  const undo = (base_version: number): void => {
    save({ id, content, base_version, note: `Undid: ${fix.label}` }).catch(fail);
  };
  const apply = (): void => {
    save({ id, content: { ...content, ...fix.patch }, base_version: version, note: fix.label }).then(
      (saved) =>
        toast(`Saved “${content.name}” as version ${saved.version}`, {
          duration: UNDO_MS,
          action: { label: "Undo", onClick: () => undo(saved.version) },
        }),
      fail,
    );
  };
  return { apply, busy };
}
