import {
  type Amendment,
  clearScript,
  readAmendment,
  readTrace,
  readTurn,
  saveNextSignals,
  saveReply,
} from "@/db/conversation-store";
import type { Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import type { Stores } from "@/lib/workspace/stores";
import { acceptsTypedReply, suppliedReply } from "./replies";
import { exclusively } from "./running-turns";

/** Gives the last turn a reply that the user typed for the agent. */
export async function typeReply(
  studio: Stores,
  id: string,
  number: number,
  text: string,
): Promise<Amendment> {
  const { database } = studio;
  return exclusively(studio, id, async () => {
    if (!acceptsTypedReply(await readTurn(database, id, number))) {
      throw new StudioError("conflict", `Turn ${number} already has its reply.`);
    }
    await saveReply(
      database,
      id,
      number,
      suppliedReply("typed", text, await readTrace(database, id, number)),
    );
    return readAmendment(database, id, number);
  });
}

/** Replaces the signals that wait for the next turn. */
export async function setNextSignals(
  studio: Stores,
  id: string,
  afterTurn: number,
  signals: Signals,
): Promise<Amendment> {
  return exclusively(studio, id, async () => {
    await saveNextSignals(studio.database, id, afterTurn, signals);
    return readAmendment(studio.database, id);
  });
}

/** Drops the turns that wait to be played. */
export async function discardScript(studio: Stores, id: string): Promise<Amendment> {
  return exclusively(studio, id, async () => {
    await clearScript(studio.database, id);
    return readAmendment(studio.database, id);
  });
}
