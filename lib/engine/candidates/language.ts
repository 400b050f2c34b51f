import { detectAll } from "tinyld";
import { countWords } from "./pieces";

/** Families of embedding models that were trained on English alone. */
const ENGLISH_ONLY = /all-minilm|all-mpnet|bge-\w+-en\b|\be5-(small|base|large)|gte-(small|base|large)/i;

/** Words that other languages in Latin script do not share. */
const ENGLISH =
  /\b(the|and|my|you|your|what|how|can|with|this|that|have|it|are|not|please|need|when|where|why|about|should|i'm|don't)\b/i;

/** A detector guesses wildly on a few English nouns, so it has to be this sure. */
const LEAST = { words: 3, certainty: 0.08 };
const SAMPLE_LENGTH = 300;

const NAMES = new Intl.DisplayNames("en", { type: "language" });

/** The English name of the text's language, if the model is known not to cover it. */
export function uncoveredLanguage(text: string, modelId: string): string | null {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!ENGLISH_ONLY.test(modelId) || /multilingual/i.test(modelId)) return null;
  if (ENGLISH.test(sample) || countWords(sample) < LEAST.words) return null;
  const guesses = detectAll(sample);
  const [best] = guesses;
  if (!best || best.accuracy < LEAST.certainty || guesses.some(({ lang }) => lang === "en")) return null;
  return NAMES.of(best.lang) ?? null;
}
