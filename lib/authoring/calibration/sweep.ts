import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { withThreshold } from "@/lib/domain/edits";
import { limitsFor, measureTurns, type Roster, replay, rosterFor, type Target } from "@/lib/engine";
import type { Outcome } from "./outcomes";
import { outcomesOf, type Run } from "./play-cases";

/** Outside these, a behavior takes nearly all that enters the pool, or only its own triggers. */
const RANGE = { lowest: 0.25, highest: 0.95 };

/** The movers follow the service's thresholds, and every other behavior is pinned where it stands. */
function freeing(movers: ReadonlySet<string>, target: Target, roster: Roster): Target {
  const { thresholds, modelId, members } = roster;
  const behaviors = members.map(({ id, version, content }) => {
    const pinned = movers.has(id) ? null : limitsFor(content, thresholds, modelId).threshold;
    return { id, version, content: { ...content, ...withThreshold(content, pinned, modelId) } };
  });
  return { ...target, snapshot: { ...target.snapshot, behaviors } };
}

/** By halving: a conversation that goes the same way at two thresholds is taken to go that way between them. */
async function atEach(
  values: readonly number[],
  playAt: (threshold: number) => Promise<Outcome[]>,
): Promise<Outcome[][]> {
  const found: Outcome[][] = [];
  const at = async (position: number): Promise<Outcome[]> =>
    (found[position] ??= await playAt(values[position] ?? 0));
  async function fill(low: number, high: number): Promise<void> {
    if (isDeepStrictEqual(await at(low), await at(high))) {
      found.fill(await at(low), low, high);
    } else if (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      await fill(low, middle);
      await fill(middle, high);
    }
  }
  await fill(0, values.length - 1);
  return found;
}

export interface Step<Summary> {
  threshold: number;
  summary: Summary;
}

export interface Sweep<Summary> {
  /** The ids of the behaviors whose threshold moves. */
  movers: ReadonlySet<string>;
  /** Every hundredth up to this is tried. */
  highest?: number;
  /** Tried as well. */
  marks: readonly number[];
  summarize: (outcomes: Outcome[]) => Summary;
}

/** Plays the cases at each threshold, lowest first. */
export async function sweep<Summary>(
  target: Target,
  { movers, highest = RANGE.highest, marks, summarize }: Sweep<Summary>,
  { cases, similarity, onTurn }: Run,
): Promise<Step<Summary>[]> {
  const grid = Array.from({ length: 100 }, (_, step) => (step + 1) / 100);
  const values = [
    ...new Set([...grid.filter((value) => value >= RANGE.lowest && value <= highest), ...marks]),
  ].sort((a, b) => a - b);
  const freed = freeing(movers, target, await rosterFor(target, similarity));
  const roster = await rosterFor(freed, similarity);
  const turns = await measureTurns(roster, cases, similarity, onTurn);

  const outcomes = values.map((): Outcome[] => []);
  for (const conversation of cases) {
    const own = turns.filter((turn) => turn.conversation === conversation);
    const found = await atEach(values, async (threshold) => {
      const thresholds = {
        ...roster.thresholds,
        threshold,
        protected_threshold: threshold,
        safeguard_threshold: threshold,
      };
      return outcomesOf(roster, await replay({ ...roster, thresholds }, own, similarity));
    });
    for (const [position, some] of found.entries()) outcomes[position]?.push(...some);
    // A replay seldom waits, and would keep the server from answering anyone else.
    await setImmediate();
  }
  return values.map((threshold, position) => ({ threshold, summary: summarize(outcomes[position] ?? []) }));
}
