import { expect, test } from "vitest";
import type { ReportRow } from "@/lib/quality/test-sets/report";
import { bandsOf } from "./bands";

const row = (confidence: number, expected: string | null, applied: string[], more = {}) =>
  ({
    test: { expected },
    likeliest: { behavior: "a", confidence },
    applied,
    right: expected === null ? null : expected === "" ? applied.length === 0 : applied.includes(expected),
    ...more,
  }) as ReportRow;

test("a band counts how often the likeliest behavior was right, whether or not it applied", () => {
  const bands = bandsOf([
    row(1, "a", ["a"]),
    row(0.9, "b", ["a"]),
    row(0.95, "b", ["a", "b"]),
    row(1, "a", ["a"], { apart: true }),
    row(0.95, null, ["a"]),
    row(0.4, "a", []),
    row(0.45, "", []),
  ]);
  expect(bands.filter(({ tests }) => tests > 0)).toEqual([
    { from: 0.9, to: 1, tests: 3, right: 2, applied: 3 },
    { from: 0.4, to: 0.5, tests: 2, right: 1, applied: 0 },
  ]);
});
