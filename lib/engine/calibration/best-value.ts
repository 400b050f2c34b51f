const COARSE = Array.from({ length: 19 }, (_, step) => 5 * (step + 1));
const FINE = [-4, -3, -2, -1, 0, 1, 2, 3, 4];

/** Neighbours count too, so that a peak made by one or two lucky cases is not chosen. */
const NEIGHBOURS = [
  { offset: -2, weight: 1 },
  { offset: -1, weight: 2 },
  { offset: 0, weight: 3 },
  { offset: 1, weight: 2 },
  { offset: 2, weight: 1 },
];

/** The best hundredth between 0 and 1: a coarse pass, then a fine one. A tie goes to the value nearest `current`. */
export function bestValue(current: number, merit: (value: number) => number): number {
  const known = new Map<number, number>();
  function meritAt(hundredths: number): number {
    const within = Math.min(99, Math.max(1, hundredths));
    const value = known.get(within) ?? merit(within / 100);
    known.set(within, value);
    return value;
  }
  const smoothed = (hundredths: number): number =>
    NEIGHBOURS.reduce((sum, { offset, weight }) => sum + weight * meritAt(hundredths + offset), 0);

  const start = Math.round(100 * current);
  const bestOf = (values: readonly number[], judge: (hundredths: number) => number): number =>
    values
      .filter((value) => value > 0 && value < 100)
      .sort((a, b) => judge(b) - judge(a) || Math.abs(a - start) - Math.abs(b - start))[0] ?? start;
  const coarse = bestOf([start, ...COARSE], meritAt);
  return (
    bestOf(
      FINE.map((offset) => coarse + offset),
      smoothed,
    ) / 100
  );
}
