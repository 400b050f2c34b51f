import type { Readings } from "@/lib/domain/trace";
import { matchExitPhrases } from "../continuity/exits";
import { leansOnLastTurn } from "../continuity/follow-up";
import type { Similarity } from "../ports";
import type { Member } from "../roster";
import { contestRows, type Matches } from "../selection/matches";
import type { TurnContext } from "../turn-context";
import { findHits, type RawHit } from "./hits";
import { gatherInputs, textsOf } from "./inputs";
import { type Measurements, measure } from "./measure";
import { type Memories, recallMemories } from "./memories";
import { readLabel } from "./readings";
import { conditionsOf, type Scene } from "./standing";

/** Every comparison by meaning that a turn needs. It depends neither on thresholds nor on earlier decisions. */
export interface Observation extends TurnContext {
  measured: Measurements;
  matches: Matches;
  hits: ReadonlyMap<Member, RawHit[]>;
  labels: Pick<Readings, "intent" | "emotion">;
  memories: Memories;
  /** For each critical override whose exit the message resembles, the nearest exit phrase. */
  exitPhrases: ReadonlyMap<Member, string>;
}

export async function observe(
  { roster, carried }: Pick<Scene, "roster" | "carried">,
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
  const seen = { ...context, measured, hits, labels: { intent, emotion }, memories, exitPhrases };
  // One that its conditions rule out must not take words from a behavior that can apply.
  const isEligible = (member: Member): boolean => conditionsOf(member, { ...seen, roster, carried }).holds;
  const rows = measured.rows.filter(
    ({ input }) => input === "user" || (input === "combined" && leansOnLastTurn(messages)),
  );
  return { ...seen, matches: await contestRows(rows, { roster, measured }, isEligible, similarity) };
}
