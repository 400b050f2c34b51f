import { expect, test } from "vitest";
import { Cholesky } from "./cholesky";

const dot = (left: number[], right: ArrayLike<number>) =>
  left.reduce((sum, value, at) => sum + value * right[at], 0);

test.each([1, 2, 40])("a system of size %i times its solution gives the values back", (size) => {
  const values = Array.from({ length: size }, (_, row) => Math.cos(row));
  const rows = values.map((_, row) => values.map((_, column) => Math.sin((row * size + column) ** 2)));
  const system = rows.map((one, row) =>
    rows.map((other, column) => dot(one, other) + (row === column ? 0.1 : 0)),
  );
  const solved = new Cholesky(Float64Array.from(system.flat()), size).solve(values);
  expect(system.map((row) => dot(row, solved))).toEqual(values.map((value) => expect.closeTo(value, 8)));
});
