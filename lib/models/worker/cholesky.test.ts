import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { Cholesky } from "./cholesky";

test.each([1, 2, 40])("a system of size %i has the solution that ml-matrix finds", (size) => {
  const values = Array.from({ length: size }, (_, row) => Math.cos(row));
  const rows = Matrix.from1DArray(
    size,
    size,
    Array.from({ length: size * size }, (_, cell) => Math.sin(cell * cell)),
  );
  const system = rows.mmul(rows.transpose()).add(Matrix.eye(size, size, 0.1));
  const solved = new Cholesky(Float64Array.from(system.to1DArray()), size).solve(values);
  const expected = solve(system, Matrix.columnVector(values)).to1DArray();
  expect([...solved]).toEqual(expected.map((value) => expect.closeTo(value, 8)));
});
