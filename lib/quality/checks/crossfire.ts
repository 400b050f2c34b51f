import { type Behavior, hasTriggers, isSafeguard } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { modelScale, scaleScore } from "@/lib/engine";
import { triggersOf } from "@/lib/quality/overlap/measure-service";
import { firingsAlone } from "./firings";
import { measureAhead } from "./near-messages";
import type { Scope } from "./scope";

/**
 * The triggers of an ordinary behavior on which a safeguard of the same service would fire. The safeguard is asked
 * alone, since on its own trigger the other behavior always lowers it to unsure.
 */
export interface Crossfire {
  safeguard: Item<Behavior>;
  other: Item<Behavior>;
  service: Item<Service>;
  phrases: string[];
  /** Most of the other's triggers set the safeguard off from close by, so the two are about the same danger. */
  isSameGround: boolean;
}

/** A cosine under the default model. */
const CLOSE = 0.6;

/** This many make the point. Once they are fixed, the next ones show. */
const ENOUGH_FIRINGS = 25;

async function search(scope: Scope): Promise<Crossfire[]> {
  const close = scaleScore(CLOSE, await modelScale(scope.similarity));
  const byPair = new Map<string, Crossfire>();
  for (const service of scope.services) {
    const members = scope.behaviorsOn(service);
    const safeguards = members.filter(({ content }) => isSafeguard(content) && hasTriggers(content));
    const rest = members.filter(({ content }) => !isSafeguard(content));
    if (!scope.focus) {
      const contents = safeguards.map(({ content }) => content);
      await measureAhead(contents, rest.flatMap(triggersOf), scope.similarity);
    }
    for (const safeguard of safeguards) {
      const others = rest.filter((other) => scope.concerns([safeguard, other]));
      const fired = await firingsAlone(
        safeguard.content,
        service,
        others.flatMap(triggersOf),
        scope,
        ENOUGH_FIRINGS,
      );
      const caught = new Map(fired.map(({ message, similarity }) => [message, similarity]));
      for (const other of others) {
        const phrases = other.content.conversation_triggers.filter((phrase) => caught.has(phrase));
        if (phrases.length === 0) continue;
        const key = JSON.stringify([safeguard.id, other.id]);
        const known = byPair.get(key)?.phrases.length ?? 0;
        if (phrases.length <= known) continue;
        const near = phrases.filter((phrase) => (caught.get(phrase) ?? 0) >= close);
        const isSameGround = near.length > other.content.conversation_triggers.length / 2;
        byPair.set(key, { safeguard, other, service, phrases, isSameGround });
      }
    }
  }
  return [...byPair.values()];
}

/** One for each pair: from the service on which the safeguard fires most. Two checks share the search. */
export const findCrossfire = perObject(search);
