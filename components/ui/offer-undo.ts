import { toast } from "sonner";

const UNDO_MS = 10_000;

/** Says what was done, for long enough to take it back. A later offer with the same `id` replaces this one. */
export function offerUndo(done: string, undo: () => void, id?: string): void {
  toast(done, { ...(id && { id }), duration: UNDO_MS, action: { label: "Undo", onClick: undo } });
}
