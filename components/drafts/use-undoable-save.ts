import { toast } from "sonner";
import { useSaveItem } from "@/components/data/workspace";
import { type Question, useAsk } from "@/components/ui/ask";
import { offerUndo } from "@/components/ui/offer-undo";
import { messageOf } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemKind } from "@/lib/workspace/items";
import { useWeakenings, weakeningQuestion } from "./weakening";

interface UndoableEdit<Content> {
  content: Content;
  note: string;
  /** What to tell the author, given the new version's number. */
  done: (version: number) => string;
  /** The wording of the question, should the edit weaken protection. */
  question?: Partial<Question>;
}

interface UndoableSave<Content> {
  save(item: Item<Content>, edit: UndoableEdit<Content>): Promise<void>;
  busy: boolean;
}

/** Saves an edit as a version and offers to undo it, which saves another. One that weakens protection asks first. */
export function useUndoableSave<Kind extends ItemKind>(kind: Kind): UndoableSave<ContentByKind[Kind]> {
  const { mutateAsync, isPending } = useSaveItem(kind);
  const [ask, weakenings] = [useAsk(), useWeakenings()];
  return {
    busy: isPending,
    async save({ id, version, content }, { content: edited, note, done, question }): Promise<void> {
      const weakened = { name: content.name, reasons: weakenings(content, edited) };
      if (weakened.reasons.length > 0 && !(await ask({ ...weakeningQuestion([weakened]), ...question })))
        return;
      const fail = (error: unknown): void => {
        toast.error(`“${content.name}” was not changed`, { description: messageOf(error) });
      };
      const undo = (base_version: number): void => {
        mutateAsync({ id, content, base_version, note: `Undid: ${note}` }).catch(fail);
      };
      mutateAsync({ id, content: edited, base_version: version, note }).then(
        (saved) => offerUndo(done(saved.version), () => undo(saved.version)),
        fail,
      );
    },
  };
}
