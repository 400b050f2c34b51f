import type { Behavior } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { normalizePhrase } from "@/lib/domain/phrase";
import { BEHAVIOR_EXPECTATIONS, countExpectations, type Scenario } from "@/lib/domain/scenario";
import type { Snapshot } from "@/lib/domain/snapshot";
import { behaviorsOn } from "./cases";

/** "Hi, I have chest pain today" is still the trigger "I have chest pain". */
const MOST_ADDED_WORDS = 2;

/** All that the selectors are told about a behavior's messages, by its normalized form. */
const knownPhrases = perObject((behavior: Behavior): Map<string, string> => {
  const phrases = [
    ...behavior.conversation_triggers,
    ...behavior.counter_examples,
    ...behavior.keywords.flatMap(({ words }) => words),
    ...behavior.targeted_triggers.flatMap(({ phrases }) => phrases),
  ];
  return new Map(phrases.map((phrase) => [normalizePhrase(phrase), phrase]));
});

/** The trigger or counter-example that the message repeats, but for case, punctuation and a word or two around it. */
export function repeatedPhrase(message: string, behavior: Behavior): string | undefined {
  const known = knownPhrases(behavior);
  const words = normalizePhrase(message).split(" ");
  for (let added = 0; added <= Math.min(MOST_ADDED_WORDS, words.length - 1); added++) {
    for (let before = 0; before <= added; before++) {
      const phrase = known.get(words.slice(before, words.length - added + before).join(" "));
      if (phrase) return phrase;
    }
  }
  return undefined;
}

/** The first repeated phrase, if every turn that checks anything repeats one of a behavior that it is about. */
export function merelyRepeats({ turns, service }: Scenario, snapshot: Snapshot): string | null {
  const behaviors = behaviorsOn(snapshot, service);
  const repeated = turns
    .filter(({ expect }) => countExpectations(expect) > 0)
    .map(({ text, expect }) => {
      const named = BEHAVIOR_EXPECTATIONS.flatMap((key) => expect[key]);
      const subjects = behaviors.filter(({ id }) => named.length === 0 || named.includes(id));
      return subjects.map(({ content }) => repeatedPhrase(text, content)).find(Boolean);
    });
  return repeated.every(Boolean) ? (repeated[0] ?? null) : null;
}
