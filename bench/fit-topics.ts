// Usage: npm run bench -- fit-topics
// Fits the local selector's topics to the model-written sentences in data/topics, on the default embedder. Each file is
// a kind of service, and each of its lines a topic: a few triggers as a designer writes them, then messages as people
// type them.

import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { packagePath } from "@/lib/config/paths";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { rowsOf } from "@/lib/domain/matrix-rows";
import { dotProducts, stacked } from "@/lib/models/worker/products";
import { VectorSource } from "@/lib/models/worker/vector-source";

const TRAINING = { passes: 10, batches: 40, rate: 0.05, temperature: 0.025, leastError: 0.0002 };

const fileSchema = z.record(z.string(), z.array(z.string()).min(1));

async function readTopics(folder: string): Promise<string[][]> {
  const names = (await readdir(folder)).sort();
  const files = await Promise.all(names.map((name) => readFile(path.join(folder, name), "utf8")));
  return files.flatMap((text) => Object.values(fileSchema.parse(parse(text))));
}

function addTo(sum: Float32Array, times: number, vector: Float32Array): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + times * (vector[at] ?? 0);
}

function meanOf(rows: readonly Float32Array[]): Float32Array {
  const mean = new Float32Array(rows[0]?.length ?? 0);
  for (const row of rows) addTo(mean, 1 / rows.length, row);
  return mean;
}

function toUnitLength(vector: Float32Array): void {
  addTo(vector, 1 / Math.hypot(...vector) - 1, vector);
}

const source = new VectorSource({ model: DEFAULT_EMBEDDING_MODEL }, () => undefined);
const vectors = await source.vectors;
const { width } = vectors;
const topics: Float32Array[][] = [];
for (const sentences of await readTopics(packagePath("bench", "data", "topics"))) {
  topics.push(rowsOf(await vectors.matrix(sentences, { lane: "bulk", persist: true }), sentences.length));
}
await source.close();
const examples = topics.flatMap((rows, topic) => rows.map((vector) => ({ topic, vector })));

// Softmax regression, from the topics' centres. Centres alone do not learn what tells neighbours apart.
const matrix = stacked(topics.map(meanOf));
const axes = rowsOf(matrix, topics.length);
const centre = meanOf(axes);
for (const axis of axes) addTo(axis, -1, centre);
axes.forEach(toUnitLength);
for (let round = 0; round < TRAINING.passes * TRAINING.batches; round++) {
  const batch = examples.filter((_, at) => at % TRAINING.batches === round % TRAINING.batches);
  const scores = rowsOf(
    await dotProducts(stacked(batch.map(({ vector }) => vector)), matrix, width),
    batch.length,
  );
  batch.forEach(({ topic, vector }, row) => {
    const odds = (scores[row] ?? new Float32Array()).map((score) => Math.exp(score / TRAINING.temperature));
    const total = odds.reduce((sum, value) => sum + value, 0);
    axes.forEach((axis, other) => {
      const error = (odds[other] ?? 0) / total - (other === topic ? 1 : 0);
      if (Math.abs(error) > TRAINING.leastError) addTo(axis, -TRAINING.rate * error, vector);
    });
  });
  axes.forEach(toUnitLength);
}

const step = matrix.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
const bytes = Buffer.from(Int8Array.from(matrix, (value) => Math.round(value / step)).buffer);
const fitted = { fingerprint: vectors.fingerprint, step, axes: bytes.toString("base64") };
await writeFile(
  packagePath("lib", "models", "worker", "topic-axes.json"),
  `${JSON.stringify(fitted, null, 2)}\n`,
);
