import { setImmediate } from "node:timers/promises";
import { cachedOnceDone } from "@/lib/domain/cache";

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
export async function bestValue(current: number, merit: (value: number) => Promise<number>): Promise<number> {
  const known = new Map<number, number>();
  async function meritAt(hundredths: number): Promise<number> {
    const within = Math.min(99, Math.max(1, hundredths));
    // A merit can take a second to work out, and a server has other requests to answer.
    await setImmediate();
    return cachedOnceDone(known, within, () => merit(within / 100));
  }
  async function smoothed(hundredths: number): Promise<number> {
    let sum = 0;
    for (const { offset, weight } of NEIGHBOURS) sum += weight * (await meritAt(hundredths + offset));
    return sum;
  }

  const start = Math.round(100 * current);
  async function bestOf(values: readonly number[], judge: typeof meritAt): Promise<number> {
    const judged: { value: number; worth: number; distance: number }[] = [];
    for (const value of values.filter((value) => value > 0 && value < 100)) {
      judged.push({ value, worth: await judge(value), distance: Math.abs(value - start) });
    }
    return judged.sort((a, b) => b.worth - a.worth || a.distance - b.distance)[0]?.value ?? start;
  }
  const coarse = await bestOf([start, ...COARSE], meritAt);
  const fine = FINE.map((offset) => coarse + offset);
  return (await bestOf(fine, smoothed)) / 100;
}
