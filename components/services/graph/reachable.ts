import type { State } from "@/lib/domain/graph";

/** The names of the states that exits lead to from the first, and its own. */
export function reachableStates(states: readonly State[]): Set<string> {
  const exitsOf = new Map(states.map(({ name, exits }) => [name, exits]));
  const reached = new Set(states.slice(0, 1).map(({ name }) => name));
  for (const name of reached) for (const { to } of exitsOf.get(name) ?? []) reached.add(to);
  return reached;
}
