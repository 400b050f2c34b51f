import { isSimulated } from "@/lib/domain/decision";
import type { Database } from "./database";
import { deleteDecisionsOf } from "./decision-store";
import { deleteEscalationsOf } from "./escalation-store";
import { deletePastTurnsOf } from "./past-turn-store";
import type { RecordedConversation } from "./recorded-conversation-queries";
import { deleteTestsOf } from "./test-store";

export interface Deleted {
  decisions: number;
  escalations: number;
}

/** Deletes all that is kept of a conversation, and leaves its tombstone. */
export async function deleteRecorded(
  database: Database,
  which: RecordedConversation,
  actor: string,
): Promise<Deleted> {
  const decisions = await deleteDecisionsOf(database, which, actor);
  if (which.traffics.some(isSimulated)) return { decisions, escalations: 0 };
  const escalations = await deleteEscalationsOf(database, which, actor);
  await deletePastTurnsOf(database, which.conversation_id);
  await deleteTestsOf(database, which);
  return { decisions, escalations };
}
