/** Two phrases are the same when they differ only in case, spacing or punctuation. */
export function normalizePhrase(phrase: string): string {
  const words = phrase
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[\p{P}\s]+/gu, " ")
    .trim();
  return words || phrase.trim();
}

/** Whether `broad` stands, as whole words, inside the longer `narrow`: "health" in "mental health". */
export function isInside(broad: string, narrow: string): boolean {
  const [part, whole] = [normalizePhrase(broad), normalizePhrase(narrow)];
  return part !== whole && ` ${whole} `.includes(` ${part} `);
}
