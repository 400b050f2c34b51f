import type { Readings } from "@/lib/domain/trace";
import { matchExitPhrases } from "../continuity/exits";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import type { TurnContext } from "../turn-context";
import { findHits, type RawHit } from "./hits";
import { gatherInputs, textsOf } from "./inputs";
import { type Measurements, measure } from "./measure";
import { type Memories, recallMemories } from "./memories";
import { readLabel } from "./readings";

/** Every comparison by meaning that a turn needs. It depends neither on thresholds nor on earlier decisions. */
export interface Observation extends TurnContext {
  measured: Measurements;
  hits: ReadonlyMap<Member, RawHit[]>;
  labels: Pick<Readings, "intent" | "emotion">;
  memories: Memories;
  /** For each critical override whose exit the message resembles, the nearest exit phrase. */
  exitPhrases: ReadonlyMap<Member, string>;
}

export async function observe(
  roster: Roster,
  context: TurnContext,
  similarity: Similarity,
): Promise<Observation> {
  const { messages, userModel, signals } = context;
  const { intents, emotion_tiers } = roster.service.content;
  const inputs = gatherInputs(messages, signals.inner_thought);
  const said = { texts: textsOf(inputs.filter(({ kind }) => kind === "user")), scale: roster.scale };
  // First, so that all the inputs are embedded in one batch.
  const measured = await measure(roster, inputs, similarity);
  const [hits, intent, emotion, memories, exitPhrases] = await Promise.all([
    findHits(roster, context, similarity),
    readLabel(signals.intent, intents, said, similarity),
    readLabel(signals.emotion, emotion_tiers, said, similarity),
    recallMemories(userModel, said, similarity),
    matchExitPhrases(roster, said.texts, similarity),
  ]);
  return { ...context, measured, hits, labels: { intent, emotion }, memories, exitPhrases };
}
