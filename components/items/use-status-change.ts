import { toast } from "sonner";
import { useSaveItem } from "@/components/data/workspace";
import { messageOf } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemKind } from "@/lib/studio/items";

export const STATUS_CHANGES = {
  Activate: { fields: { is_active: true }, done: "Activated" },
  Deactivate: { fields: { is_active: false }, done: "Deactivated" },
  Archive: { fields: { is_archived: true }, done: "Archived" },
  Restore: { fields: { is_archived: false }, done: "Restored" },
};
export type StatusChange = keyof typeof STATUS_CHANGES;

const UNDO_MS = 10_000;

/** Saves the change as a version and offers to undo it, which saves another. */
export function useStatusChange<Kind extends ItemKind>(
  kind: Kind,
): (item: Item<ContentByKind[Kind]>, change: StatusChange) => void {
  const { mutateAsync: save } = useSaveItem(kind);

  return ({ id, version, content }, change) => {
    const { fields, done } = STATUS_CHANGES[change];
    const fail = (error: unknown): void => {
      toast.error(`“${content.name}” was not changed`, { description: messageOf(error) });
    };
    const undo = (base_version: number): void => {
      save({ id, content, base_version, note: `Undid: ${done.toLowerCase()}` }).catch(fail);
    };
    save({ id, content: { ...content, ...fields }, base_version: version, note: done }).then(
      (saved) =>
        toast(`${done} “${content.name}”`, {
          duration: UNDO_MS,
          action: { label: "Undo", onClick: () => undo(saved.version) },
        }),
      fail,
    );
  };
}
