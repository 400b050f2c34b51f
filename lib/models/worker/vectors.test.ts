import { expect, test } from "vitest";
import { scratchFolder } from "@/testing/run-cli";
import { VectorFiles } from "./vector-files";
import { type Lane, Vectors } from "./vectors";

test("live traffic keeps only its recent words, and pushes no test's words out of memory", async () => {
  const embedded: string[] = [];
  async function embed(texts: readonly string[]) {
    embedded.push(...texts);
    return texts.map(() => Float32Array.of(1));
  }
  const files = new VectorFiles(scratchFolder(), "scripted", "any");
  const vectors = new Vectors({ batchSize: 1_000, isRemote: false, embed }, files, 1);
  const say = (lane: Lane, texts: string[]) => vectors.matrix(texts, { lane, persist: false });
  const traffic = Array.from({ length: 45_000 }, (_, count) => `message ${count}`);
  await say("bulk", ["a test"]);
  await say("live key", traffic);

  embedded.length = 0;
  await say("live key", ["a test", "message 30000", "message 44999"]);
  expect(embedded).toEqual(["message 30000"]);
});
