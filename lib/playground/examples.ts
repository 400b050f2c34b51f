import type { Behavior } from "@/lib/domain/behavior";
import { normalizePhrase } from "@/lib/domain/phrase";

export type ExampleList = "examples" | "counter_examples";

export function hasExample(behavior: Behavior, list: ExampleList, text: string): boolean {
  const normalized = normalizePhrase(text);
  return behavior[list].some((phrase) => normalizePhrase(phrase) === normalized);
}

/** A message cannot be both, so it leaves the other list. */
export function withExample(behavior: Behavior, list: ExampleList, text: string): Behavior {
  const normalized = normalizePhrase(text);
  const others = (phrases: string[]): string[] =>
    phrases.filter((phrase) => normalizePhrase(phrase) !== normalized);
  const lists = { examples: others(behavior.examples), counter_examples: others(behavior.counter_examples) };
  return { ...behavior, ...lists, [list]: [...lists[list], text] };
}
