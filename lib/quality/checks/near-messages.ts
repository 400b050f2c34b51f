import { LRUCache } from "lru-cache";
import type { Behavior } from "@/lib/domain/behavior";
import { fold, limitsFor, type Roster, type Similarity } from "@/lib/engine";
import { splitIntoPieces } from "@/lib/engine/light";
import { byContent } from "./memo";

/** Scores are rounded before the engine compares them. */
const ROUNDING = 0.001;

const pieces = new LRUCache<string, string[]>({
  max: 30_000,
  memoMethod: (message) => splitIntoPieces(fold(message)).map(({ text }) => text),
});

/** For a group of phrases, the most that each message measured so far can score: that of its best piece. */
const ceilingsOf = byContent(async (_phrases: readonly string[]) => new Map<string, number>());

interface Group {
  phrases: readonly string[];
  ceilings: Map<string, number>;
}

async function measure(
  groups: readonly Group[],
  messages: readonly string[],
  similarity: Similarity,
): Promise<void> {
  const lacking = groups.filter(({ ceilings }) => messages.some((message) => !ceilings.has(message)));
  const fresh = messages.filter((message) => lacking.some(({ ceilings }) => !ceilings.has(message)));
  if (fresh.length === 0) return;
  const split = fresh.map((message) => ({ message, texts: pieces.memo(message) }));
  const allTexts = split.flatMap(({ texts }) => texts);
  await similarity.embedPhrases(allTexts);
  const { coverage } = await similarity.scoreGroups(
    lacking.map(({ phrases }) => phrases.map(fold)),
    allTexts,
  );
  for (const [column, { ceilings }] of lacking.entries()) {
    let row = 0;
    for (const { message, texts } of split) {
      ceilings.set(message, Math.max(0, ...texts.map(() => coverage[row++ * lacking.length + column] ?? 0)));
    }
  }
}

function phraseGroups(behavior: Behavior): { phrases: readonly string[]; threshold: number | null }[] {
  return [{ phrases: behavior.conversation_triggers, threshold: null }, ...behavior.targeted_triggers].filter(
    ({ phrases }) => phrases.length > 0,
  );
}

/** One matrix product for many behaviors is far quicker than one for each. */
export async function measureAhead(
  behaviors: readonly Behavior[],
  messages: readonly string[],
  similarity: Similarity,
): Promise<void> {
  const groups: Group[] = [];
  for (const { phrases } of behaviors.flatMap(phraseGroups)) {
    groups.push({ phrases, ceilings: await ceilingsOf(phrases, similarity) });
  }
  // After an edit, the edited group lacks every message and the others only a few.
  const unmeasured = groups.filter(({ ceilings }) => ceilings.size === 0);
  await measure(unmeasured, messages, similarity);
  await measure(groups, messages, similarity);
}

function letters(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{P}\s]/gu, "");
}

/** The only messages on which its triggers can bring the behavior into the pool, nearest first. */
export async function nearMessages(
  behavior: Behavior,
  { thresholds, modelId }: Roster,
  messages: readonly string[],
  similarity: Similarity,
): Promise<string[]> {
  const { floor } = limitsFor(behavior, thresholds, modelId);
  const near = new Map<string, number>();
  for (const { phrases, threshold } of phraseGroups(behavior)) {
    const ceilings = await ceilingsOf(phrases, similarity);
    await measure([{ phrases, ceilings }], messages, similarity);
    for (const message of messages) {
      const ceiling = ceilings.get(message) ?? 0;
      if (ceiling < Math.min(floor, threshold ?? 1) - ROUNDING) continue;
      near.set(message, Math.max(ceiling, near.get(message) ?? 0));
    }
  }
  const words = behavior.keywords.flatMap((keyword) => keyword.words.map(letters));
  for (const message of words.length > 0 ? messages : []) {
    const spelled = letters(message);
    if (words.some((word) => spelled.includes(word))) near.set(message, 1);
  }
  return [...near].sort(([, a], [, b]) => b - a).map(([message]) => message);
}
