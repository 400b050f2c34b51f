import { isGuard, isOverride, isSafeguard } from "@/lib/domain/behavior";
import ordinary from "@/lib/engine/ordinary-messages.json";
import { type Check, eachBehavior } from "../check";
import { ENOUGH_FIRINGS, type Firing, firings } from "../firings";
import { measureAhead } from "../near-messages";

/** The ordinary messages touch on most subjects, so a few are on topic for almost any merge. */
const TOLERATED = { disruptive: 2, merge: 8, byOneTrigger: 3 };

function worstTrigger(fired: readonly Firing[]): { trigger: string; count: number } {
  const counts = new Map<string, number>();
  for (const { trigger } of fired) counts.set(trigger, (counts.get(trigger) ?? 0) + 1);
  const [trigger = "", count = 0] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  return { trigger, count };
}

const inBehaviors = eachBehavior(async (behavior, scope) => {
  let fired: Firing[] = [];
  for (const service of scope.servicesOf(behavior)) {
    const here = await firings(behavior, service, ordinary.messages, scope, ENOUGH_FIRINGS);
    if (here.length > fired.length) fired = here;
  }
  const isDisruptive = isSafeguard(behavior) || isOverride(behavior) || isGuard(behavior);
  const { trigger, count } = worstTrigger(fired);
  const tolerated = isDisruptive ? TOLERATED.disruptive : TOLERATED.merge;
  if (fired.length <= tolerated && count <= TOLERATED.byOneTrigger) return [];

  const share = `${fired.length}${fired.length === ENOUGH_FIRINGS ? " or more" : ""} of ${ordinary.messages.length}`;
  const nearest = trigger && ` The trigger "${trigger}" is the nearest to ${count} of them.`;
  return [
    {
      field: "conversation_triggers",
      problem: `It fires on ${share} everyday messages.${nearest}`,
      quotes: fired.map(({ message }) => message),
      remedy: "Make broad triggers and keywords more specific, add counter-examples, or raise its threshold.",
    },
  ];
});

export const firesOnOrdinaryTalk: Check = {
  id: "fires-on-ordinary-talk",
  severity: "advisory",
  title: "Fires on ordinary talk",
  why: "It would cut into conversations that have nothing to do with it.",
  async find(scope) {
    const behaviors = scope.subjects.map(({ content }) => content);
    await measureAhead(behaviors, ordinary.messages, scope.similarity);
    return inBehaviors(scope);
  },
};
