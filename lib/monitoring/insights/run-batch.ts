import { addDecisions } from "@/db/decision-store";
import { type BatchRequest, type BatchSide, batchTraffic } from "@/lib/domain/batch";
import type { DecisionRecord } from "@/lib/domain/decision";
import { StudioError } from "@/lib/domain/errors";
import { withLabelsOf } from "@/lib/domain/labelled-conversation";
import { type Snapshot, servicesInUse } from "@/lib/domain/snapshot";
import { runConversations, type SimulatedTurn, type TurnDependencies } from "@/lib/engine";
import { pinnedSelector } from "@/lib/models/pinned-models";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { AT_ONCE } from "@/lib/runtime/reporting/record-queue";
import { decidedIn, recentMessages } from "@/lib/runtime/reporting/to-record";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { behaviorsOn } from "./summary";

export interface ReadySide {
  side: BatchSide;
  snapshot: Snapshot;
  dependencies: TurnDependencies;
}

export async function prepareSide(
  studio: StoresAnd<"models">,
  { service_id, use_chat_model }: BatchRequest,
  name: BatchSide["name"],
): Promise<ReadySide> {
  const release = name === "live" ? await studio.live() : undefined;
  const snapshot = name === "live" ? release : await studio.workspace();
  const [service] = snapshot ? servicesInUse(snapshot, [service_id]) : [];
  if (!snapshot || !service) {
    const message =
      name === "live"
        ? "This service is not live yet. Run the drafts instead."
        : `No service in use has the id "${service_id}".`;
    throw new StudioError("not_found", message);
  }
  const { replyModel: _unused, ...dependencies } = studioDependencies(studio, use_chat_model);
  if (release && use_chat_model) dependencies.selectorModel = pinnedSelector(studio.models, release.models);
  const side = {
    name,
    release: release?.number ?? null,
    service: { name: service.content.name, version: service.version },
    selector: dependencies.selectorModel?.name ?? null,
    behaviors: behaviorsOn(snapshot, service_id),
  };
  return { side, snapshot, dependencies };
}

function recordOf(
  { conversation, turn, trace }: SimulatedTurn,
  place: Pick<DecisionRecord, "id" | "traffic" | "release">,
): DecisionRecord {
  const { id, turns, user_model } = conversation;
  const end = turns.indexOf(turn) + 1;
  const reply = turns[end]?.role === "assistant" ? turns[end].text : null;
  return {
    ...place,
    ...decidedIn(trace),
    at: new Date().toISOString(),
    source: "batch",
    conversation_id: id,
    engine_ms: trace.candidates.ms + trace.selection.ms + trace.application.ms,
    label: turn.behavior ?? null,
    text: { messages: recentMessages(turns.slice(0, end)), reply, prompt: null, user_model },
  };
}

/** The same for a turn of the file on both sides. */
export function placeOf({ id }: Pick<DecisionRecord, "id">): number {
  return Number(id.split(":").at(-1));
}

/** Stores what it has reached, even if it is cut short. */
export async function runSide(
  { database }: Stores,
  number: number,
  { service_id: serviceId, conversations }: BatchRequest,
  { side, snapshot, dependencies }: ReadySide,
  { signal, onTurn }: { signal: AbortSignal; onTurn: () => void },
): Promise<void> {
  const traffic = batchTraffic(number, side.name);
  const waiting: DecisionRecord[] = [];
  const names = side.behaviors.map(({ name }) => name);
  let place = 0;
  try {
    for await (const turn of runConversations({ snapshot, serviceId }, withLabelsOf(names, conversations), {
      ...dependencies,
      signal,
    })) {
      place += 1;
      waiting.push(recordOf(turn, { id: `${traffic}:${place}`, traffic, release: side.release }));
      onTurn();
      if (waiting.length === AT_ONCE.records) await addDecisions(database, waiting.splice(0));
    }
  } finally {
    await addDecisions(database, waiting);
  }
}
