/**
 * A model pads every text of a run to its longest, and padding costs as much as words. So this splits texts into runs
 * of like length, each with no more tokens of padding than `most`.
 */
export function runsOf(
  texts: readonly string[],
  tokensIn: (text: string) => number,
  most: number,
): string[][] {
  if (texts.length === 1) return [[...texts]];
  const counted = texts.map((text) => ({ text, tokens: tokensIn(text) })).sort((a, b) => a.tokens - b.tokens);
  const runs: { texts: string[]; tokens: number }[] = [];
  for (const { text, tokens } of counted) {
    const run = runs.at(-1);
    if (run && run.texts.length * tokens - run.tokens <= most) {
      run.texts.push(text);
      run.tokens += tokens;
    } else runs.push({ texts: [text], tokens });
  }
  return runs.map((run) => run.texts);
}
