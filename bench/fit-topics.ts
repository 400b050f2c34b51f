// Usage: npm run bench -- fit-topics
// Fits the local selector's topics to the model-written sentences in data/topics, on the default embedder. Each file is
// a kind of service, and each of its lines a topic: a few triggers as a designer writes them, then messages as people type them.
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { inverse, Matrix } from "ml-matrix";
import { parse } from "yaml";
import { z } from "zod";
import { packagePath } from "@/lib/config/paths";
import { fingerprintOf, PROBE_TEXT } from "@/lib/domain/embedder-fingerprint";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { loadLocalEmbedder } from "@/lib/models/worker/local-embedder";

/** Times the mean variance. Less would fit these sentences better, and other people's worse. */
const SHRINKAGE = 3;

const fileSchema = z.record(z.string(), z.array(z.string()).min(2));
const folder = packagePath("bench", "data", "topics");
const embedder = await loadLocalEmbedder(DEFAULT_EMBEDDING_MODEL, () => undefined);

const centres: number[][] = [];
const deviations: number[][] = [];
for (const name of (await readdir(folder)).sort()) {
  const topics = fileSchema.parse(parse(await readFile(path.join(folder, name), "utf8")));
  for (const sentences of Object.values(topics)) {
    const vectors = new Matrix(await embedder.embed(sentences, false));
    centres.push(vectors.mean("column"));
    deviations.push(...vectors.center("column").to2DArray());
  }
}

// Linear discriminants: a direction in which the sentences of one topic vary says little about which topic it is.
const within = new Matrix(deviations).transpose().mmul(new Matrix(deviations));
within.add(Matrix.eye(within.rows, within.rows, (SHRINKAGE * within.trace()) / within.rows));
const axes = new Matrix(centres).center("column").mmul(inverse(within));
axes.divColumnVector(axes.to2DArray().map((axis) => Math.hypot(...axis)));

const step = Matrix.abs(axes).max() / 127;
const [probe = new Float32Array()] = await embedder.embed([PROBE_TEXT], false);
const bytes = Buffer.from(Int8Array.from(axes.div(step).round().to1DArray()).buffer);
const fitted = { fingerprint: fingerprintOf(probe), step, axes: bytes.toString("base64") };
await writeFile(
  packagePath("lib", "models", "worker", "topic-axes.json"),
  `${JSON.stringify(fitted, null, 2)}\n`,
);
