import { deleteConversations } from "@/db/conversation-store";
import { eraseFromCopies, playgroundConversations } from "@/db/copies";
import { emptyWriteLog } from "@/db/write-log";
import type { Actor } from "@/lib/accounts/permissions";
import type { Stores } from "@/lib/workspace/stores";
import { deletableCopies, expectMayDelete } from "./access";
import { stopTurn } from "./running-turns";

/** Deletes a conversation so that its text is in no file of the database, or will be once a backup under way ends. */
export async function forget(
  studio: Stores,
  id: string,
  { withCopies, actor }: { withCopies: boolean; actor: Actor },
): Promise<void> {
  const { database } = studio;
  await expectMayDelete(studio, id, actor);
  const ids = [id, ...(withCopies ? await deletableCopies(studio, id, actor) : [])];
  await deleteConversations(database, ids, actor.name);
  for (const deleted of ids) stopTurn(studio, deleted);
  await emptyWriteLog(database);
  await eraseFromCopies(database, playgroundConversations(ids));
}
