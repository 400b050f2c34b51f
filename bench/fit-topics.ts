// Usage: npm run bench -- fit-topics
// Fits the local selector's topics to the model-written sentences in data/topics, on the default embedder. Each file is
// a kind of service, and each of its lines a topic: a few triggers as a designer writes them, then messages as people
// type them.
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { Matrix } from "ml-matrix";
import { parse } from "yaml";
import { z } from "zod";
import { packagePath } from "@/lib/config/paths";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { dotProducts } from "@/lib/models/worker/products";
import { VectorSource } from "@/lib/models/worker/vector-source";

const TRAINING = { passes: 10, batches: 40, rate: 0.05, temperature: 0.025 };

const fileSchema = z.record(z.string(), z.array(z.string()).min(1));

async function readTopics(folder: string): Promise<string[][]> {
  const names = (await readdir(folder)).sort();
  const files = await Promise.all(names.map((name) => readFile(path.join(folder, name), "utf8")));
  return files.flatMap((text) => Object.values(fileSchema.parse(parse(text))));
}

/** `left` times the transpose of `right`, in ONNX Runtime, since there are a trillion multiplications in all. */
async function timesTransposed(left: Matrix, right: Matrix): Promise<Matrix> {
  const [a, b] = [Float32Array.from(left.to1DArray()), Float32Array.from(right.to1DArray())];
  return Matrix.from1DArray(left.rows, right.rows, await dotProducts(a, b, left.columns));
}

function toUnitRows(matrix: Matrix): Matrix {
  return matrix.divColumnVector(matrix.to2DArray().map((row) => Math.hypot(...row)));
}

const vectors = await new VectorSource({ model: DEFAULT_EMBEDDING_MODEL }, () => undefined).vectors;
const topics: Matrix[] = [];
for (const sentences of await readTopics(packagePath("bench", "data", "topics"))) {
  const matrix = await vectors.matrix(sentences, { lane: "bulk", persist: true });
  topics.push(Matrix.from1DArray(sentences.length, vectors.width, matrix));
}
const examples = topics.flatMap((rows, topic) => rows.to2DArray().map((vector) => ({ topic, vector })));

// Softmax regression, from the topics' centres. Centres alone do not learn what tells neighbours apart.
const axes = toUnitRows(new Matrix(topics.map((rows) => rows.mean("column"))).center("column"));
for (let round = 0; round < TRAINING.passes * TRAINING.batches; round++) {
  const batch = examples.filter((_, at) => at % TRAINING.batches === round % TRAINING.batches);
  const inputs = new Matrix(batch.map(({ vector }) => vector));
  const errors = (await timesTransposed(inputs, axes)).div(TRAINING.temperature).exp();
  errors.divColumnVector(errors.sum("row"));
  for (const [row, { topic }] of batch.entries()) errors.set(row, topic, errors.get(row, topic) - 1);
  toUnitRows(axes.sub((await timesTransposed(errors.transpose(), inputs.transpose())).mul(TRAINING.rate)));
}

const step = Matrix.abs(axes).max() / 127;
const bytes = Buffer.from(Int8Array.from(axes.div(step).round().to1DArray()).buffer);
const fitted = { fingerprint: vectors.fingerprint, step, axes: bytes.toString("base64") };
await writeFile(
  packagePath("lib", "models", "worker", "topic-axes.json"),
  `${JSON.stringify(fitted, null, 2)}\n`,
);
