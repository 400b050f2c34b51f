import type { Readings } from "@/lib/domain/trace";
import type { Carried } from "../continuity/open-turn";
import type { Similarity } from "../ports";
import { type ReadTurn, read } from "../reading/read";
import { HARMLESS, type Member, type Roster } from "../roster";
import type { TurnContext } from "../turn-context";
import { matchExitPhrases } from "./exit-phrases";
import { findHits, type RawHit } from "./hits";
import { type Memories, recallMemories } from "./memories";
import { readLabel } from "./readings";
import { Scores } from "./scores";

/** What the behaviors' triggers make of a turn. */
export interface TriggeredTurn extends TurnContext {
  roster: Roster;
  reading: ReadTurn;
  scores: Scores;
  hits: ReadonlyMap<Member, RawHit[]>;
  /** The scores say nothing of this message: the embedder is down, or does not cover its language. */
  isUnread: boolean;
}

/** A turn with all that stage 1 compares by meaning. None of that depends on thresholds or earlier decisions. */
export interface ScoredTurn extends TriggeredTurn {
  carried: Carried;
  labels: Pick<Readings, "intent" | "emotion">;
  memories: Memories;
  /** For each critical override whose exit the message resembles, the nearest exit phrase. */
  exitPhrases: ReadonlyMap<Member, string>;
}

export async function scoreTriggers(
  roster: Roster,
  context: TurnContext,
  reading: ReadTurn,
  similarity: Similarity,
): Promise<TriggeredTurn> {
  const texts = reading.rows.map(({ text }) => text);
  // First, so that all the rows are embedded in one batch.
  const scores = new Scores(roster, reading.rows, await similarity.scoreGroups(roster.triggers, texts));
  const hits = await findHits(roster, { ...context, reading }, similarity);
  const isUnread = reading.uncoveredLanguage !== null || similarity.isDown === true;
  return { ...context, roster, reading, scores, hits, isUnread };
}

export async function scoreTurn(
  roster: Roster,
  carried: Carried,
  context: TurnContext,
  similarity: Similarity,
): Promise<ScoredTurn> {
  const { userModel, signals } = context;
  const { intents, emotion_tiers } = roster.service.content;
  const reading = read(context.messages, roster, signals.inner_thought);
  const scoring = scoreTriggers(roster, context, reading, similarity);
  // The worker starts on stage 2 while this thread ranks. If it fails, so does the scoring.
  similarity.prepare(HARMLESS, reading.rows[0]?.text).catch(() => undefined);
  const turn = await scoring;
  const said = { texts: turn.scores.userRows.map(({ text }) => text), scale: roster.scale };
  const [intent, emotion, memories, exitPhrases] = await Promise.all([
    readLabel(signals.intent, intents, said, similarity),
    readLabel(signals.emotion, emotion_tiers, said, similarity),
    recallMemories(userModel, said, similarity),
    matchExitPhrases(roster, said.texts, similarity),
  ]);
  return { ...turn, carried, labels: { intent, emotion }, memories, exitPhrases };
}
