const SENTENCE_END = /(?<=[.!?…;])["'”’)\]]*\s+|(?<=[。！？；])|\s*[\n\r]\s*|(?<=\p{Ll}{2}[.!?])(?=\p{Lu})/u;

/** A conjunction that opens a clause of its own, unlike the one in "salt and pepper". */
const CLAUSE_START = new RegExp(
  [
    String.raw`,\s+(?:and|but|also|plus|so|then|anyway)\b,?\s+`,
    String.raw`\s+(?:and also|but also|but|by the way|btw)\b,?\s+`,
    String.raw`(?:,|\s+and)\s+(?=(?:i|my|we|now|just|can|could|how|what|when|where|why|should|please)\b)`,
    String.raw`\s+and (?:then|after)\s+|\s+[-–—]+\s+|[，]`,
    // People run whole sentences together with commas. The items of a list are shorter.
    String.raw`,\s+(?=(?:[^\s,]{1,30} ){2}[^\s,])`,
  ].join("|"),
  "iu",
);

/** Beyond this a text may not fit an embedding model's window, so only its pieces are scored. */
const MOST_WORDS_WHOLE = 120;
const MOST_WORDS_IN_CLAUSE = 20;
const WINDOW = { words: 8, stride: 4 };

/** A run of other characters, or one character of a script that is written without spaces. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,30}/gu;

export interface Piece {
  text: string;
  /** A window is cut without regard to grammar, from a clause too long to score in one. */
  kind: "whole" | "clause" | "window";
  /** The sentence that it was cut from, or all of the text for the whole. */
  sentence: string;
}

export function countWords(text: string): number {
  return text.match(WORD)?.length ?? 0;
}

export function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END).map((sentence) => sentence.trim());
}

function windowsOf(clause: string): string[] {
  const words = [...clause.matchAll(WORD)];
  if (words.length <= MOST_WORDS_IN_CLAUSE) return [];
  const windows: string[] = [];
  for (let first = 0; first + WINDOW.words - WINDOW.stride < words.length; first += WINDOW.stride) {
    const start = Math.min(first, words.length - WINDOW.words);
    windows.push(clause.slice(words[start]?.index, words[start + WINDOW.words]?.index).trim());
  }
  return windows;
}

/** The text whole, then its sentences, clauses and windows, so that no part is drowned by the rest. No repeats. */
export function splitIntoPieces(text: string): Piece[] {
  const whole = text
    .replace(/[^\S\r\n]+/g, " ")
    .replace(/\s*[\r\n]\s*/g, "\n")
    .trim();
  const pieces = new Map<string, Piece>();
  function add(piece: string, kind: Piece["kind"], sentence: string): void {
    const says = kind === "whole" ? piece !== "" : /[\p{L}\p{N}]/u.test(piece);
    if (says && !pieces.has(piece) && countWords(piece) <= MOST_WORDS_WHOLE) {
      pieces.set(piece, { text: piece, kind, sentence });
    }
  }

  add(whole, "whole", whole);
  for (const sentence of sentencesOf(whole)) {
    add(sentence, "clause", sentence);
    for (const clause of sentence.split(CLAUSE_START)) {
      if (countWords(clause) > 1) add(clause.trim(), "clause", sentence);
      for (const window of windowsOf(clause)) add(window, "window", sentence);
    }
  }
  return [...pieces.values()];
}
