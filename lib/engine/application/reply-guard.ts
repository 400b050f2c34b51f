import type { Corrections, ReplyChecks } from "@/lib/domain/trace";

const SENTENCE_END = /\n|[。！？]|(?<=[.!?…]["'”’)\]*_]{0,3})\s/g;
const LIST_NUMBER = /^\s*\d+\.\s$/;
/** A letter or digit of a script that puts spaces between its words. */
const WORD_CHARACTER =
  /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])[\p{L}\p{N}]/u;

/** Case, spacing, the style of quotes and dashes, and Markdown emphasis make no difference. */
function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    .replace(/[*_`\p{Cf}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whether the phrase stands in the text as whole words. Both are folded. */
function holds(text: string, phrase: string): boolean {
  if (phrase === "") return false;
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + phrase.length)) return true;
  }
  return false;
}

/** The test that required and forbidden wording are held to. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return holds(fold(text), fold(phrase));
}

/**
 * Enforces a turn's wording on a streamed reply, with the same result wherever the chunks are cut.
 * Text is held back, a sentence at a time, only when there is forbidden content to look for.
 */
export class ReplyGuard {
  readonly corrections: Corrections = { added_wording: [], cut_sentences: [] };
  private readonly required: readonly string[];
  private readonly forbidden: { text: string; folded: string }[];
  /** The beginnings of forbidden phrases that could run on past the end of a sentence or a line. */
  private readonly openings: string[];
  private shown = "";
  private pending = "";
  private scanned = 0;

  constructor({ required_wording, forbidden_content }: ReplyChecks) {
    this.required = required_wording;
    this.forbidden = forbidden_content.map((text) => ({ text, folded: fold(text) }));
    this.openings = this.forbidden.flatMap(({ folded }) =>
      [...folded.matchAll(/ |(?<=[。!?])./g)].map(({ index }) => folded.slice(0, index)),
    );
  }

  /** Takes the next piece of the reply, and returns what may be shown now. */
  push(text: string): string {
    if (this.forbidden.length === 0) return this.show(text);
    this.pending += text;
    let released = "";
    for (let end = this.nextEnd(); end !== undefined; end = this.nextEnd()) released += this.release(end);
    return released;
  }

  /** Returns the rest, and any required wording that is missing. Call it once, even if the model failed. */
  end(): string {
    let released = this.release(this.pending.length);
    for (const wording of this.required) {
      if (holds(fold(this.shown), fold(wording))) continue;
      this.corrections.added_wording.push(wording);
      released += this.show(this.shown.trim() === "" ? wording : `\n\n${wording}`);
    }
    return released;
  }

  private nextEnd(): number | undefined {
    const ends = new RegExp(SENTENCE_END);
    ends.lastIndex = this.scanned;
    while (ends.test(this.pending)) {
      const sentence = this.pending.slice(0, ends.lastIndex);
      const folded = fold(sentence);
      const runsOn = LIST_NUMBER.test(sentence) || this.openings.some((opening) => folded.endsWith(opening));
      if (!runsOn) return sentence.length;
    }
    this.scanned = this.pending.length;
    return undefined;
  }

  private release(length: number): string {
    const sentence = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    this.scanned = 0;
    const folded = fold(sentence);
    const hit = this.forbidden.find((phrase) => holds(folded, phrase.folded));
    if (!hit) return this.show(this.shown === "" ? sentence.trimStart() : sentence);

    this.corrections.cut_sentences.push({ text: sentence.trim(), forbidden: hit.text });
    const endsShownLine = sentence.endsWith("\n") && this.shown !== "" && !this.shown.endsWith("\n");
    return this.show(endsShownLine ? "\n" : "");
  }

  private show(text: string): string {
    this.shown += text;
    return text;
  }
}

export function isAllCut(shown: string, { cut_sentences }: Corrections): boolean {
  return shown.trim() === "" && cut_sentences.length > 0;
}

/** As `ReplyGuard`, for a reply that is already whole, such as a typed one. */
export function guardReply(text: string, checks: ReplyChecks): { text: string; corrections: Corrections } {
  const guard = new ReplyGuard(checks);
  return { text: guard.push(text) + guard.end(), corrections: guard.corrections };
}
