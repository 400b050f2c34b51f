import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoPieces } from "./pieces";

function textsOf(text: string) {
  return splitIntoPieces(text).map((piece) => piece.text);
}

function numberedWords(count: number) {
  return Array.from({ length: count }, (_, position) => `w${position}`);
}

test("blank text has no pieces", () => {
  expect(splitIntoPieces(" \n\t ")).toEqual([]);
});

test.each(["Pass the salt and pepper", "I take 2.5 mg a day", "🙂"])("%j stays whole", (text) => {
  expect(splitIntoPieces(text)).toEqual([{ text, kind: "whole", sentence: text }]);
});

test.each([
  ["I slept badly. What now?", ["I slept badly.", "What now?"]],
  ["I slept badly.What now?", ["I slept badly.", "What now?"]],
  ["first line\nsecond line", ["first line", "second line"]],
  ["I was charged twice, and I need a menu", ["I was charged twice", "I need a menu"]],
  ["my knee hurts but the run was fun", ["my knee hurts", "the run was fun"]],
  ["我睡不着。我要退款", ["我睡不着。", "我要退款"]],
])("%j is scored whole and as %j", (text, parts) => {
  expect(textsOf(text)).toEqual([text, ...parts]);
});

test("a text too long to embed is scored only in parts, each of them once", () => {
  expect(textsOf(`${"All is well. ".repeat(300)}Help me.`)).toEqual(["All is well.", "Help me."]);
});

test("with no punctuation, any five words in a row share a short piece", () => {
  fc.assert(
    fc.property(fc.integer({ min: 21, max: 300 }), (count) => {
      const words = numberedWords(count);
      const windows = splitIntoPieces(words.join(" ")).filter(({ kind }) => kind === "window");
      for (let first = 0; first + 5 <= count; first++) {
        const run = ` ${words.slice(first, first + 5).join(" ")} `;
        expect(windows.some(({ text }) => ` ${text} `.includes(run))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a long text with no spaces is cut into pieces, to its very end", () => {
  const pieces = textsOf(`${"花园看起来很好".repeat(100)}我要退款`);
  expect(pieces.at(-1)).toMatch(/我要退款$/);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(30);
});

test("pieces are never blank or repeated, and never cut a character in half", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 400, size: "max" }), (text) => {
      const pieces = textsOf(text);
      expect(new Set(pieces).size).toBe(pieces.length);
      expect(pieces.filter((piece) => piece.trim() === "" || !piece.isWellFormed())).toEqual([]);
    }),
    { seed: 1 },
  );
});
