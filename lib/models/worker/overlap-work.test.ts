import fc from "fast-check";
import { expect, test } from "vitest";
import { OverlapWork } from "./overlap-work";

/** A phrase is a number: the angle of its vector, in degrees. */
const newWork = () =>
  new OverlapWork(async (phrases) => ({
    width: 2,
    matrix: Float32Array.from(
      phrases.flatMap((phrase) => [Math.cos, Math.sin].map((part) => part((Number(phrase) * Math.PI) / 180))),
    ),
  }));

const group = fc.array(fc.integer({ min: 0, max: 120 }).map(String), { minLength: 1, maxLength: 4 });
const groups = fc.array(group, { minLength: 1, maxLength: 6 });

test("a map that is patched from an earlier one equals one that is made afresh", async () => {
  await fc.assert(
    fc.asyncProperty(groups, groups, fc.nat(5), async (before, added, place) => {
      const after = before.toSpliced(place, 1, ...added, before[0]).reverse();
      const work = newWork();
      await work.matrix(before);
      const [patched, fresh] = [await work.matrix(after), await newWork().matrix(after)];
      expect([...patched.scores]).toEqual([...fresh.scores].map((score) => expect.closeTo(score, 5)));
      expect(patched.order.toSorted((a, b) => a - b)).toEqual([...after.keys()]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("unrelated siblings dilute a close pair of phrases by at most a tenth", async () => {
  const [lone, crowded] = await newWork().row(["0"], [["10"], ["10", "90", "100", "110"]]);
  expect(lone.score).toBeCloseTo(Math.cos(Math.PI / 18));
  expect(crowded.score).toBeCloseTo(lone.score - 0.1, 1);
  expect(crowded.score).toBeGreaterThanOrEqual(lone.score - 0.1001);
});
