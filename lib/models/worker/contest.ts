import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Contest, ContestResult } from "@/lib/engine/ports";
import { dotProducts } from "./products";
import { spellingCosines, spellingOf } from "./spelling";

const SHARPNESS = 1.5;
const RIDGE = 0.05;

interface Entrant {
  group: number;
  position: number;
  phrase: string;
  vector: Float32Array;
  cosine: number;
  likeness: number;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let position = 0; position < a.length; position++) sum += (a[position] ?? 0) * (b[position] ?? 0);
  return sum;
}

function likeness(cosine: number, spelling: number, { spellingWeight, scale }: Contest): number {
  const distance = ((1 - spellingWeight) * (1 - cosine)) / scale + spellingWeight * (1 - spelling);
  return Math.exp(-SHARPNESS * distance);
}

function spelledLike(text: string, phrases: readonly string[], { spellingWeight }: Contest): number[] {
  return spellingWeight > 0 ? spellingCosines(spellingOf(text), phrases.map(spellingOf)) : [];
}

function entrantsOf(rules: Contest, text: Float32Array, matrix: Float32Array, group: number): Entrant[] {
  const phrases = rules.groups[group] ?? [];
  const spelled = spelledLike(rules.text, phrases, rules);
  return phrases
    .map((phrase, position) => {
      const vector = matrix.subarray(position * text.length, (position + 1) * text.length);
      const cosine = dot(vector, text);
      return {
        group,
        position,
        phrase,
        vector,
        cosine,
        likeness: likeness(cosine, spelled[position] ?? 0, rules),
      };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, rules.phrasesPerGroup);
}

async function kernelMatrix(entrants: readonly Entrant[], width: number, rules: Contest): Promise<Matrix> {
  const size = entrants.length;
  const vectors = new Float32Array(size * width);
  for (const [row, { vector }] of entrants.entries()) vectors.set(vector, row * width);
  const cosines = await dotProducts(vectors, vectors, width);
  const spellings = rules.spellingWeight > 0 ? entrants.map(({ phrase }) => spellingOf(phrase)) : [];

  const kernel = Matrix.eye(size, size, 1 + RIDGE);
  for (let row = 1; row < size; row++) {
    const spelling = spellings[row];
    const spelled = spelling ? spellingCosines(spelling, spellings.slice(0, row)) : [];
    for (let column = 0; column < row; column++) {
      const value = likeness(cosines[row * size + column] ?? 0, spelled[column] ?? 0, rules);
      kernel.set(row, column, value).set(column, row, value);
    }
  }
  return kernel;
}

/**
 * Divides a text among groups of phrases by kernel ridge regression. What the groups have in common,
 * such as speaking in the first person, cancels out, and only what sets them apart earns a share.
 */
export async function contest(
  rules: Contest,
  text: Float32Array,
  matrices: readonly Float32Array[],
): Promise<ContestResult[]> {
  const entrants = matrices.map((matrix, group) => entrantsOf(rules, text, matrix, group));
  const all = entrants.flat();
  const weights = new CholeskyDecomposition(await kernelMatrix(all, text.length, rules)).solve(
    Matrix.columnVector(all.map((entrant) => entrant.likeness)),
  );
  return entrants.map(([nearest], group) => ({
    share: all.reduce((sum, entrant, row) => sum + (entrant.group === group ? weights.get(row, 0) : 0), 0),
    nearest: nearest?.position ?? 0,
    similarity: nearest?.cosine ?? 0,
  }));
}
