import type { Scope } from "@/db/daily-counts";
import { decisionsWithText } from "@/db/decision-queries";
import { saidIn } from "@/lib/domain/decision";
import { LIMITS } from "@/lib/domain/limits";
import ordinary from "@/lib/domain/ordinary-messages.json";
import type { Similarity } from "@/lib/engine";
import { clustersOf } from "@/lib/engine/light";
import type { StoresAnd } from "@/lib/workspace/stores";

const MOST_TURNS = 2_000;
/** Each is embedded while the page waits. */
const MOST_MESSAGES = 400;
/** A group's messages are, on average, no farther apart than this part of the distance between unrelated ones. */
const TIGHTNESS = 0.7;
const UNRELATED_SAMPLE = 30;

export interface UnmatchedGroup {
  turns: number;
  /** Each once, the most typical first. */
  messages: string[];
}

export interface Unmatched {
  /** How many turns were grouped. */
  turns: number;
  /** The largest first. A message that was said once and resembles no other is in none. */
  groups: UnmatchedGroup[];
}

/** Embedding models differ widely in it. */
async function unrelatedDistance(similarity: Similarity): Promise<number> {
  const step = Math.ceil(ordinary.messages.length / UNRELATED_SAMPLE);
  const sample = ordinary.messages.filter((_, position) => position % step === 0);
  const cosines = (await similarity.cosines(sample, sample)).slice().sort();
  return 1 - (cosines[cosines.length >> 1] ?? 0);
}

async function groupByMeaning(texts: string[], similarity: Similarity): Promise<string[][]> {
  if (texts.length < 2) return texts.map((text) => [text]);
  const cosines = await similarity.spokenCosines(texts, texts);
  const distance = (a: number, b: number): number => Math.max(0, 1 - (cosines[a * texts.length + b] ?? 0));
  const least = 1 - TIGHTNESS * (await unrelatedDistance(similarity));
  return clustersOf(cosines, texts.length, least).map((members) => {
    return members
      .map((one) => ({
        text: texts[one] ?? "",
        far: members.reduce((sum, other) => sum + distance(one, other), 0),
      }))
      .sort((one, other) => one.far - other.far)
      .map(({ text }) => text);
  });
}

/** The latest messages on which no behavior applied. */
export async function groupUnmatched(
  { database, models }: StoresAnd<"models">,
  scope: Scope,
): Promise<Unmatched> {
  const times = new Map<string, number>();
  for (const decision of await decisionsWithText(database, scope, MOST_TURNS, "unmatched")) {
    const said = (saidIn(decision) ?? "").slice(0, LIMITS.phrase).trim();
    if (said && (times.has(said) || times.size < MOST_MESSAGES)) times.set(said, (times.get(said) ?? 0) + 1);
  }
  const turnsOf = (messages: string[]): number =>
    messages.reduce((sum, text) => sum + (times.get(text) ?? 0), 0);
  const grouped = await groupByMeaning([...times.keys()], models.similarity.bulk);
  const groups = grouped
    .map((messages) => ({ turns: turnsOf(messages), messages }))
    .filter(({ turns }) => turns > 1)
    .sort((one, other) => other.turns - one.turns);
  return { turns: turnsOf([...times.keys()]), groups };
}
