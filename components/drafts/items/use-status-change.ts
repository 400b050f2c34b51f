import { useUndoableSave } from "@/components/drafts/use-undoable-save";
import type { Item } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemKind } from "@/lib/workspace/items";

const STATUS_CHANGES = {
  "Switch on": { fields: { is_active: true }, done: "Switched on" },
  "Switch off": { fields: { is_active: false }, done: "Switched off" },
  Archive: { fields: { is_archived: true }, done: "Archived" },
  Restore: { fields: { is_archived: false }, done: "Restored" },
};
export type StatusChange = keyof typeof STATUS_CHANGES;

export function useStatusChange<Kind extends ItemKind>(
  kind: Kind,
): (item: Item<ContentByKind[Kind]>, change: StatusChange) => void {
  const { save } = useUndoableSave(kind);
  return (item, change) => {
    const { fields, done } = STATUS_CHANGES[change];
    save(item, {
      content: { ...item.content, ...fields },
      note: done,
      done: () => `${done} “${item.content.name}”`,
      question: { title: `${change} “${item.content.name}”?`, yes: change, no: "Keep it running" },
    });
  };
}
