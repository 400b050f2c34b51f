import { listBatches } from "@/db/batch-store";
import { decisionsWithText } from "@/db/decision-queries";
import { type Actor, mayReadRealText } from "@/lib/accounts/permissions";
import { batchTraffic } from "@/lib/domain/batch";
import { isSimulated, REAL_TRAFFIC } from "@/lib/domain/decision";
import { scriptOf } from "@/lib/monitoring/insights/replay-plan";
import type { Stores } from "@/lib/workspace/stores";
import type { Replayable } from "./replay";

/** Of each kind of traffic on a service, so that a preview stays quick. */
const MOST_TURNS = 200;
const BATCHES_SEARCHED = 50;

async function replayablesOf(studio: Stores, traffic: string, service_id: string): Promise<Replayable[]> {
  const latest = await decisionsWithText(studio.database, { traffic, service_id }, MOST_TURNS);
  const found = new Map<string, Replayable>();
  let turns = 0;
  for (const { id, conversation_id, text } of latest) {
    // A conversation's latest decision holds its earlier turns.
    const name = conversation_id ?? id;
    if (!text || found.has(name) || turns >= MOST_TURNS) continue;
    const script = scriptOf(text);
    turns += script.turns.length;
    const source = { kind: isSimulated(traffic) ? "batch" : "traffic", id, name };
    found.set(name, { source, service_id, user_model: text.user_model ?? {}, script });
  }
  return [...found.values()];
}

/** For each service, its latest real conversations whose text is kept, and those of its latest batch run. */
export async function replayableTraffic(studio: Stores, actor: Actor): Promise<Replayable[]> {
  if (!mayReadRealText(actor)) return [];
  const batches = await listBatches(studio.database, BATCHES_SEARCHED);
  const all = (await studio.workspace()).services.flatMap(({ id }) => {
    const batch = batches.find(({ service_id }) => service_id === id);
    const simulated = batch?.sides.slice(0, 1).map(({ name }) => batchTraffic(batch.number, name)) ?? [];
    return [...REAL_TRAFFIC, ...simulated].map((traffic) => replayablesOf(studio, traffic, id));
  });
  return (await Promise.all(all)).flat();
}
