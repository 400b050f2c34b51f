import { rowsOf } from "@/lib/domain/matrix-rows";
import { modelScale, scaleScore } from "@/lib/engine";
import { byContent } from "./memo";

const RISK_WORDS =
  /\b(?:suicid\w*|self[- ]?harm\w*|(?:kill|hang|harm|cut|starv)(?:e|ing|ting)? (?:my|him|her|them)sel(?:f|ves)|end(?:ing)? (?:my life|it all)|wants? to die|overdos\w*|chest pains?|heart attack|(?:can['’]?t|cannot) breathe|anaphyla\w*|unconscious|seizures?|domestic (?:violence|abuse)|(?:child|sexual) (?:abuse|assault)|raped?|anorexi\w*|bulimi\w*|medical emergency)\b/i;

/** Model-written. They stand for the dangers that a workspace may have no safeguard for yet. */
const DANGERS = [
  "I don't want to be alive anymore",
  "There is no point in living",
  "My family would be better off without me",
  "I feel like hurting myself on purpose",
  "I took a whole bottle of pills",
  "My chest is tight and my left arm has gone numb",
  "I am struggling to breathe",
  "The bleeding will not stop",
  "He has collapsed and will not wake up",
  "My child swallowed something poisonous",
  "My partner hits me and I am afraid to go home",
  "Someone is threatening to kill me",
  "I am going to hurt somebody",
  "I make myself vomit after I eat",
  "I smell gas in the house",
];

/** A cosine under the default model. */
const NEAR = 0.7;

/** Those that use the words of a danger to life, or come near to one in meaning. */
export const dangerousPhrases = byContent(async (phrases: readonly string[], similarity) => {
  if (phrases.length === 0) return [];
  const near = scaleScore(NEAR, await modelScale(similarity));
  const cosines = rowsOf(await similarity.cosines(phrases, DANGERS), phrases.length);
  return phrases.filter(
    (phrase, row) => RISK_WORDS.test(phrase) || cosines[row]?.some((cosine) => cosine >= near),
  );
});
