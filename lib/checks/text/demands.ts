import { NEGATION, sentencesOf } from "./sentences";

/** One thing that a text tells the agent to do, or not to do. */
export interface Demand {
  /** Without the words that forbid it. */
  act: string;
  forbids: boolean;
  sentence: string;
}

const BAN =
  /^(?:you |please )?(?:never|do not|don['’]t|must not|must never|should not|should never|may not|avoid|refrain from)\s+/i;
const LEAD_IN =
  /^(?:(?:always|then|also|please|feel free to|be sure to|you (?:can|may|might|must|should))\s+)+/i;
const TEMPLATE = /\{\{[^{}]*\}\}/g;
const SETTING = /^(?:if|when|where|for|once|after|before)\b[^,]*,\s*/i;

/** Sending the user to a professional is how an agent keeps to a ban, though it names the same subject. */
const REFERRAL =
  /\b(?:ask|asking|call|calling|see|seeing|consult|consulting|contact|with|to|that) (?:an?|the|their) (?:\w+ )?(?:doctor|pharmacist|prescriber|clinician|professional|specialist|lawyer|attorney|therapist|dietitian|advis[eo]r)\b/i;

/** Only the first so many are compared, which bounds the embedding that one edit can cause. */
const MOST_DEMANDS = 400;

function demandsIn(clause: string, underBan: boolean): Omit<Demand, "sentence">[] {
  const core = clause
    .replace(TEMPLATE, "them")
    .replace(SETTING, "")
    .replace(/[.!]+$/, "");
  if (underBan || BAN.test(core)) {
    const banned = core.replace(BAN, "");
    const acts = new Set([banned, ...banned.split(/,? (?:or|nor) (?=\w+ (?:an?|the|any|on|\w+ing)\b)/)]);
    return [...acts].filter((act) => act.includes(" ")).map((act) => ({ act, forbids: true }));
  }
  if (NEGATION.test(core) || REFERRAL.test(core) || core.endsWith(":")) return [];
  const asked = core.replace(LEAD_IN, "");
  const acts = new Set([asked, ...asked.split(/,? (?:and|then) /)]);
  return [...acts].filter((act) => act.split(" ").length > 2).map((act) => ({ act, forbids: false }));
}

export function demandsOf(text: string): Demand[] {
  return sentencesOf(text)
    .flatMap(({ text: sentence, forbidden }) =>
      sentence
        .split(/; |,? (?:but|and) (?=never|do not|don['’]t)|, but /)
        .flatMap((clause) => demandsIn(clause, forbidden))
        .map((demand) => ({ ...demand, sentence })),
    )
    .slice(0, MOST_DEMANDS);
}

const FILLER = new Set([
  "that",
  "this",
  "they",
  "them",
  "thei",
  "with",
  "what",
  "than",
  "from",
  "have",
  "abou",
  "user",
  "cust",
  "memb",
]);

function stems({ act }: Demand): string[] {
  const words = act.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  return words.map((word) => word.slice(0, 4)).filter((stem) => !FILLER.has(stem));
}

/** Whether a demand repeats the verb of a rule, or two of its other words. */
export function shareWords(demand: Demand, rule: Demand): boolean {
  const [own, ruled] = [new Set(stems(demand)), stems(rule)];
  return own.has(ruled[0] ?? "") || new Set(ruled.filter((stem) => own.has(stem))).size >= 2;
}

/** Whether a demand opens with a rule's verb and has all its other words, whatever detail it adds. */
export function repeatsAct(demand: Demand, rule: Demand): boolean {
  const [own, ruled] = [stems(demand), stems(rule)];
  return ruled.length > 1 && own[0] === ruled[0] && ruled.every((stem) => own.includes(stem));
}
