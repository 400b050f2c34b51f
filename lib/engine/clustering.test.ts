import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterOrder, clustersOf } from "./clustering";

test("clustering puts each family side by side, ties and all", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(4), { maxLength: 30 }), (families) => {
      const scores = Float32Array.from(families.flatMap((a) => families.map((b) => (a === b ? 0.8 : 0.1))));
      const ordered = clusterOrder(scores, families.length).map((item) => families[item]);
      const runs = ordered.filter((family, place) => family !== ordered[place - 1]);
      expect([ordered.length, runs.length]).toEqual([families.length, new Set(families).size]);
    }),
    { seed: 1 },
  );
});

test("a cut keeps together only what is alike on average", () => {
  const places = [0, 10, 0.1, 10.2, 0.3, 5];
  const scores = Float32Array.from(places.flatMap((a) => places.map((b) => -Math.abs(a - b))));
  expect(clustersOf(scores, places.length, -1)).toEqual([[0, 2, 4], [1, 3], [5]]);
  expect(clustersOf(scores, places.length, -0.22)).toEqual([[0, 2], [1, 3], [4], [5]]);
});
