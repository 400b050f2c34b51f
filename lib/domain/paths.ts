/** The ids of the behaviors that applied on each turn of a conversation, winner first. */
export type AppliedByTurn = readonly (readonly string[])[];

/** `to` began to apply after `from` had led. */
export interface Step {
  from: string;
  to: string;
  conversations: number;
  /** Some conversation took it on its way back to a behavior that it had left. */
  in_loop: boolean;
}

export interface Paths {
  /** How many took at least one step. */
  conversations: number;
  /** Both lists start with the most common. */
  steps: Step[];
  /** The behaviors in order. The last leads back to the first. */
  loops: { through: string[]; conversations: number }[];
}

/** A loop is the same wherever a conversation enters it. */
function fromLeast(loop: readonly string[]): string[] {
  const start = loop.indexOf(loop.toSorted()[0] ?? "");
  return [...loop.slice(start), ...loop.slice(0, start)];
}

/** Turns on which nothing applied are passed over. */
function walk(history: AppliedByTurn): { steps: string[][]; loops: string[][] } {
  const found = { steps: [] as string[][], loops: [] as string[][] };
  /** The leaders so far, with each closed loop taken out. */
  let trail: string[] = [];
  let before: readonly string[] = [];
  for (const applied of history) {
    const [[from], [leader]] = [before, applied];
    if (leader === undefined) continue;
    const begun = applied.filter((id) => !before.includes(id) || (id === leader && id !== from));
    if (from !== undefined) found.steps.push(...begun.map((to) => [from, to]));
    const back = trail.indexOf(leader);
    if (back >= 0 && leader !== from) found.loops.push(fromLeast(trail.slice(back)));
    trail = back < 0 ? [...trail, leader] : trail.slice(0, back + 1);
    before = applied;
  }
  return found;
}

/** Each distinct list, with the number of conversations that hold it. */
function tally(byConversation: readonly string[][][]): [string[], number][] {
  const counts = new Map<string, [string[], number]>();
  for (const lists of byConversation) {
    for (const [key, list] of new Map(lists.map((one) => [JSON.stringify(one), one]))) {
      counts.set(key, [list, (counts.get(key)?.[1] ?? 0) + 1]);
    }
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]);
}

export function pathsOf(histories: readonly AppliedByTurn[]): Paths {
  const walks = histories.map(walk).filter(({ steps }) => steps.length > 0);
  const loops = tally(walks.map((one) => one.loops));
  const looping = new Set(
    loops.flatMap(([through]) =>
      through.map((from, at) => JSON.stringify([from, through[at + 1] ?? through[0]])),
    ),
  );
  return {
    conversations: walks.length,
    steps: tally(walks.map((one) => one.steps)).map(([[from = "", to = ""], conversations]) => ({
      ...{ from, to, conversations },
      in_loop: looping.has(JSON.stringify([from, to])),
    })),
    loops: loops.map(([through, conversations]) => ({ through, conversations })),
  };
}
