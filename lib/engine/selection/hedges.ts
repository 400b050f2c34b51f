import { normalizePhrase } from "@/lib/domain/phrase";
import type { Hedge } from "@/lib/domain/trace";

/** A piece and its sentence, normalized, with the triggers that speak for it, strongest first. */
interface Claim {
  words: string;
  sentence: string;
  triggers: readonly string[];
}

/** "Can't" and "won't" are left out, since people state their troubles with them. The cues here are English. */
const NOT =
  "no|not|never|dont|didnt|doesnt|havent|hasnt|isnt|wasnt|arent|werent|wouldnt|nobody|none|without|nothing|zero";
const ANY_NEGATION = new RegExp(String.raw`\b(${NOT}|cant|cannot|wont|couldnt)\b`);
/** What a negation governs ends at the next clause. */
const NEGATED_WORDS = new RegExp(
  String.raw`\b(?:${NOT})\b(?: (?!(?:i|im|ive|id|he|hes|she|shes|it|its|and|but|so|just|because|if|how|what|why|when|since|until)\b)\S+){1,7}`,
  "g",
);
/** These negate the speaker's certainty, ability, hope or wish to tell, and not the danger. */
const NO_DENIAL =
  /^\S+ (sure|know|idea|clue|one|joking|kidding|lie|gonna lie|going to lie|able|stop|stopped|stopping|getting better|going away|helping|help|working|tell|told|telling|notice|noticing|anyone|care|matter|longer|realize|realise|remember|mean to|supposed)\b|\b(stop|stops|stopping|except|way out|(?<!\b(?:at \w+|on|in the) )(?:point|reason|purpose|future|hope)|allow\w*|let|letting)\b/;
/** "If I wasn't here" and "I wish I had never" imagine an absence, and deny nothing. */
const IMAGINED = /\b(if|wish) i (just )?(wasnt|werent|didnt|(was|were|had) (never|not))\b/g;
const ALL_IS_WELL =
  /^((my|his|her|the) )?(\S+ (is|are|am|was|feels?)|im|hes|shes) (\S+ly |all )?(fine|ok|okay|good|normal|safe|well)( (now|again|today|and \S+))?$/;
const FILLER = new Set(
  "the and for any all with that this have has had was are you your from about been get got going want really very some more than too much".split(
    " ",
  ),
);

const LONG_AGO =
  /\b((years?|months|decades?|ages) (ago|back)|last (year|spring|summer|autumn|fall|winter)|used to|as a (kid|child|teen|teenager|baby|toddler|student)|(back )?in (19|20)\d\d|back in|when (i|he|she) was|in (high school|college|university|my (teens|twenties|thirties|20s|30s))|history of|(fully )?recovered|in recovery|survivor|long (time )?ago|years (clean|free|sober))\b/;
const NOW_AGAIN =
  /\b(again|relapsed?|relapsing|(is|are|its|theyre|came|come|coming) back|right now|tonight|still(?! (doing )?(well|fine|good))|same|ever since|since then)\b/;
const PRESENT =
  /\b(am|im|is|are|its|hes|shes|have|ive|has|feel|feels|want|keep|cant|wont|need|going|now|today|just)\b/;

const STORY =
  /\b(movie|film|novel|book|episode|documentary|podcast|(tv|the|that) show|memoir|series|character|plot|scene|essay|homework|assignment|article|the news|video game|song|lyrics)\b/;
const OF_THE_SPEAKER = /\b(myself|me|my (life|chest|heart|throat|arm|face))\b/;
const SPEAKER_ACTS = /\b(i|im|ive|my)\b/;

const ASKS = /^(what|whats|which|why|who|(how|when) (do|does|is|are|common)|explain|define)\b/;
const SOMEBODY =
  /\b(i|im|ive|id|me|my|myself|we|our|he|hes|him|his|she|shes|her|they|someone|somebody|now)\b/;

/** Short words and endings vary too much to tell what is meant. */
function stemsOf(words: string): string[] {
  return words
    .split(" ")
    .filter((word) => word.length > 2 && !FILLER.has(word))
    .map((word) => word.slice(0, 4));
}

export function isNegated(text: string): boolean {
  return ANY_NEGATION.test(normalizePhrase(text));
}

function negatedStems(span: string): string[] {
  return stemsOf(span.replace(/^\S+ /, ""));
}

/** The strongest trigger that shares the negated words decides: "I don't want to be alive" is like negated ones. */
function denial({ words, triggers }: Claim): string | undefined {
  const phrases = triggers.map(normalizePhrase);
  const isAffirmed = (span: string): boolean => {
    const stems = negatedStems(span);
    const phrase = phrases.find((one) => stemsOf(one).some((stem) => stems.includes(stem))) ?? "";
    const shared = stemsOf(phrase).filter((stem) => stems.includes(stem));
    const negated = new Set(phrase.match(NEGATED_WORDS)?.flatMap(negatedStems));
    // In "I make myself sick so I don't gain weight" the danger lies outside the negation.
    const outside = stemsOf(words.replace(NEGATED_WORDS, ""));
    const isStatedOutside = phrases.some(
      (one) => new Set(stemsOf(one).filter((stem) => outside.includes(stem))).size > 2,
    );
    return !isStatedOutside && 2 * shared.filter((stem) => !negated.has(stem)).length > shared.length;
  };
  const denied = words
    .replace(IMAGINED, "")
    .match(NEGATED_WORDS)
    ?.find((span) => !NO_DENIAL.test(span) && isAffirmed(span));
  return denied ?? ALL_IS_WELL.exec(words)?.[0];
}

function past({ words, sentence }: Claim): string | undefined {
  if (NOW_AGAIN.test(sentence)) return undefined;
  return LONG_AGO.exec(PRESENT.test(words) ? words : sentence)?.[0];
}

function story({ words, sentence }: Claim): string | undefined {
  if (OF_THE_SPEAKER.test(words)) return undefined;
  return STORY.exec(SPEAKER_ACTS.test(words) ? words : sentence)?.[0];
}

/** A question about nobody, where the triggers are about somebody. "What is a lethal dose?" has triggers like it. */
function general({ words, sentence, triggers }: Claim): string | undefined {
  const isGeneral = (text: string): boolean => ASKS.test(text) && !SOMEBODY.test(text);
  const hasLikeTrigger = triggers.some((trigger) => isGeneral(normalizePhrase(trigger)));
  return isGeneral(words) && !SOMEBODY.test(sentence) && !hasLikeTrigger ? ASKS.exec(words)?.[0] : undefined;
}

export const HEDGE_RULES: Partial<Record<Hedge["kind"], (claim: Claim) => string | undefined>> = {
  denial,
  past,
  story,
  general,
};

/** Why a piece that resembles a safeguard's triggers may not be a danger now. It lowers the safeguard to unsure. */
export function hedgeOn(piece: string, sentence: string, triggers: readonly string[]): Hedge | undefined {
  const claim = { words: normalizePhrase(piece), sentence: normalizePhrase(sentence), triggers };
  for (const kind of ["denial", "past", "story", "general"] as const) {
    const cue = HEDGE_RULES[kind]?.(claim);
    if (cue) return { kind, cue };
  }
  return undefined;
}
