import { z } from "zod";
import { eraseFromCopies, recordedConversation } from "@/db/copies";
import { conversationsTouched, findDecisions, type TouchedConversation } from "@/db/decision-queries";
import { type Deleted, deleteRecorded } from "@/db/forget-store";
import { countHoldings, type Holdings, type RecordedConversation } from "@/db/recorded-conversation-queries";
import { emptyWriteLog } from "@/db/write-log";
import { type Actor, mayReadRealText } from "@/lib/accounts/permissions";
import { batchNumberOf, trafficsOf } from "@/lib/domain/batch";
import { decisionFilterSchema, isSimulated, REAL_TRAFFIC, type StoredDecision } from "@/lib/domain/decision";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { keyIn, type Page, pageFrom, pageQuery, positionKey } from "@/lib/domain/paging";
import { fieldsInTraffic } from "@/lib/quality/checks/sent-fields";
import type { StoresAnd } from "@/lib/workspace/stores";

export const decisionQuery = decisionFilterSchema.extend(pageQuery.shape);
export const touchedQuery = decisionQuery
  .pick({ traffic: true, version: true, limit: true, cursor: true })
  .extend({ behavior_id: idSchema });

export function expectMayReadText(actor: Actor): void {
  if (!mayReadRealText(actor)) throw new StudioError("forbidden", "A viewer cannot read what users said.");
}

/** A batch run is often of real transcripts, so its text is held to the same rule as live text. */
export function shownTo(actor: Actor, decision: StoredDecision): StoredDecision {
  return mayReadRealText(actor) ? decision : { ...decision, text: null };
}

export async function lookUpDecisions(
  studio: StoresAnd<"recorder">,
  actor: Actor,
  { limit, cursor, ...filter }: z.infer<typeof decisionQuery>,
): Promise<Page<StoredDecision>> {
  if (filter.version && !filter.behavior_id) throw new StudioError("invalid", "version: needs a behavior_id");
  const after = keyIn(cursor, positionKey);
  await studio.recorder.flush();
  const rows = await findDecisions(studio.database, filter, { limit: limit + 1, after });
  const { data, next_cursor } = pageFrom(rows, limit, (row) => `${row.at} ${row.sequence}`);
  const shown = data.map(({ sequence: _sequence, ...decision }) => shownTo(actor, decision));
  return { data: shown, next_cursor };
}

export async function lookUpConversations(
  studio: StoresAnd<"recorder">,
  { limit, cursor, ...version }: z.infer<typeof touchedQuery>,
): Promise<Page<TouchedConversation>> {
  await studio.recorder.flush();
  const rows = await conversationsTouched(studio.database, version, {
    limit: limit + 1,
    after: keyIn(cursor, z.string()),
  });
  return pageFrom(rows, limit, ({ conversation_id }) => conversation_id);
}

export async function sentUserFields(studio: StoresAnd<"recorder">, actor: Actor): Promise<string[]> {
  await studio.recorder.flush();
  return mayReadRealText(actor) ? fieldsInTraffic(studio) : [];
}

export const recordedQuery = decisionFilterSchema
  .pick({ traffic: true, service_id: true })
  .extend({ conversation_id: idSchema });
type RecordedQuery = z.infer<typeof recordedQuery>;

/** A batch's ids come from its file and may equal real ones, so its conversations are kept apart. */
function recorded({ traffic = "live", ...which }: RecordedQuery): RecordedConversation {
  return { ...which, traffics: isSimulated(traffic) ? trafficsOf(batchNumberOf(traffic)) : REAL_TRAFFIC };
}

/** What `forgetConversation` would delete, for each service. */
export async function holdingsOf(
  { database, recorder }: StoresAnd<"recorder">,
  query: RecordedQuery,
): Promise<Holdings[]> {
  await recorder.flush();
  return countHoldings(database, recorded(query));
}

export async function forgetConversation(
  { database, recorder }: StoresAnd<"recorder">,
  query: RecordedQuery,
  actor: string,
): Promise<Deleted> {
  await recorder.flush();
  const deleted = await deleteRecorded(database, recorded(query), actor);
  await emptyWriteLog(database);
  await eraseFromCopies(database, recordedConversation(recorded(query)));
  return deleted;
}
