import { expect, test, vi } from "vitest";
import { withoutEmbedder } from "@/lib/engine/without-embedder";
import { byContent } from "./memo";

const similarity = withoutEmbedder("any");

test("runs that overlap share the work for the same content, and one that failed is tried again", async () => {
  const work = vi.fn(async (words: string[]) => words.join(" ")).mockRejectedValueOnce(new Error("down"));
  const joined = byContent(work);
  await expect(joined(["a", "b"], similarity)).rejects.toThrow("down");

  const inputs = [["a", "b"], ["a", "b"], ["c"]];
  expect(await Promise.all(inputs.map((words) => joined(words, similarity)))).toEqual(["a b", "a b", "c"]);
  expect(work).toHaveBeenCalledTimes(3);
});
