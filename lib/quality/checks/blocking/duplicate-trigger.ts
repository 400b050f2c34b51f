import { type Behavior, isProtected, isSafeguard } from "@/lib/domain/behavior";
import { cached } from "@/lib/domain/cache";
import { counted } from "@/lib/domain/display";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Item } from "@/lib/domain/snapshot";
import type { Check, Fault } from "../check";

interface Sharing {
  keeper: Item<Behavior>;
  giver: Item<Behavior>;
  /** As the giver spells them. */
  phrases: Set<string>;
}

function claim({ content }: Item<Behavior>): number {
  return Number(isProtected(content)) + Number(isSafeguard(content));
}

/** Pairs each holder of a phrase with the one that has the best claim, so that N holders give N - 1 pairs. */
function addSharings(members: readonly Item<Behavior>[], sharings: Map<string, Sharing>): void {
  const keepers = new Map<string, Item<Behavior>>();
  for (const giver of members.toSorted((a, b) => claim(b) - claim(a))) {
    for (const phrase of giver.content.conversation_triggers) {
      const normalized = normalizePhrase(phrase);
      const keeper = cached(keepers, normalized, () => giver);
      if (keeper === giver) continue;
      const key = JSON.stringify([keeper.id, giver.id]);
      const sharing = cached(sharings, key, () => ({ keeper, giver, phrases: new Set<string>() }));
      sharing.phrases.add(phrase);
    }
  }
}

function faultOf({ keeper, giver, phrases }: Sharing): Fault {
  const [keeps, gives] = [keeper.content.name, giver.content.name];
  const rest = giver.content.conversation_triggers.filter((phrase) => !phrases.has(phrase));
  const isSafe = rest.length > 0 && !isProtected(giver.content);
  return {
    behaviors: [giver, keeper],
    field: "conversation_triggers",
    problem: `${gives} and ${keeps} share ${counted(phrases.size, "trigger")} on the same service.`,
    quotes: [...phrases],
    remedy:
      claim(keeper) > claim(giver)
        ? `Remove or reword it in ${gives}. ${keeps} is protected, and keeps its phrase.`
        : "Keep it in one of the two, and remove or reword it in the other.",
    fix: isSafe ? { label: `Remove from ${gives}`, patch: { conversation_triggers: rest } } : undefined,
  };
}

export const duplicateTrigger: Check = {
  id: "duplicate-trigger",
  severity: "blocking",
  title: "Same trigger on two behaviors",
  why: "A user who says it matches both equally well, so which one applies is an accident.",
  async find(scope) {
    const sharings = new Map<string, Sharing>();
    for (const service of scope.services) addSharings(scope.behaviorsOn(service), sharings);
    return [...sharings.values()].map(faultOf);
  },
};
