/**
 * Solves a symmetric, positive definite system, of which only the lower triangle is read. It runs on every turn, and
 * at this size a matrix library spends several times longer on allocating than on arithmetic.
 */
export class Cholesky {
  /** `matrix` is row-major, and becomes the factor. */
  constructor(
    private readonly matrix: Float64Array,
    private readonly size: number,
  ) {
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        const rest = (matrix[row * size + column] ?? 0) - this.dot(column, matrix, row * size);
        matrix[row * size + column] = column === row ? Math.sqrt(rest) : rest / this.diagonal(column);
      }
    }
  }

  solve(values: ArrayLike<number>): Float64Array {
    const { matrix, size } = this;
    const solved = new Float64Array(values);
    for (let row = 0; row < size; row++) {
      solved[row] = ((solved[row] ?? 0) - this.dot(row, solved, 0)) / this.diagonal(row);
    }
    for (let row = size - 1; row >= 0; row--) {
      const value = (solved[row] ?? 0) / this.diagonal(row);
      solved[row] = value;
      for (let at = 0; at < row; at++)
        solved[at] = (solved[at] ?? 0) - value * (matrix[row * size + at] ?? 0);
    }
    return solved;
  }

  private diagonal(row: number): number {
    return this.matrix[row * this.size + row] ?? 1;
  }

  /** The factor's row, up to the diagonal, times as many of `values`. */
  private dot(row: number, values: Float64Array, from: number): number {
    const { matrix, size } = this;
    let sum = 0;
    for (let at = 0; at < row; at++) sum += (matrix[row * size + at] ?? 0) * (values[from + at] ?? 0);
    return sum;
  }
}
