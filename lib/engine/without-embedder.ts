import type { Similarity } from "./ports";

/** Stands in while the embedder is down. Nothing resembles anything, so only what needs no vector decides. */
export function withoutEmbedder(modelId: string): Similarity {
  const zeros = async (rows: readonly unknown[], columns: readonly unknown[]): Promise<Float32Array> =>
    new Float32Array(rows.length * columns.length);
  return {
    modelId,
    isDown: true,
    async scoreGroups(groups, texts) {
      const coverage = await zeros(texts, groups);
      return { coverage, similarity: coverage, nearest: new Uint16Array(coverage.length) };
    },
    leaveOneOut: async (groups) => new Float32Array(groups.flat().length),
    cosines: zeros,
    spokenCosines: zeros,
    weigh: async (weighings) => weighings.map(() => []),
    prepare: async () => {},
    embedAhead: async () => {},
    embedPhrases: async () => {},
  };
}
