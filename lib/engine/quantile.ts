/** The value that the given share of `values` lies below, or undefined if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number | undefined {
  return Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
}
