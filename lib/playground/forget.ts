import { deleteConversations, findCopies } from "@/db/conversation-store";
import { emptyWriteLog } from "@/db/decision-store";
import type { Studio } from "@/lib/studio/studio";
import { stopTurn } from "./running-turns";

/** Deletes a conversation so that its text is in no file of the database. */
export async function forget(
  studio: Studio,
  id: string,
  { withCopies, actor }: { withCopies: boolean; actor: string },
): Promise<void> {
  const { database } = studio;
  const ids = [id, ...(withCopies ? await findCopies(database, id) : [])];
  await deleteConversations(database, ids, actor);
  for (const deleted of ids) stopTurn(studio, deleted);
  await emptyWriteLog(database);
}
