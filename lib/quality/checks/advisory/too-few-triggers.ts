import { isSafeguard } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { normalizePhrase } from "@/lib/domain/phrase";
import { type Check, eachBehavior } from "../check";

const ENOUGH = { safeguard: 8, other: 3 };

export const tooFewTriggers: Check = {
  id: "too-few-triggers",
  severity: "advisory",
  title: "Too few triggers",
  why: "People say the same thing in many ways, and a handful of phrases misses most of them.",
  find: eachBehavior((behavior) => {
    const { conversation_triggers, targeted_triggers } = behavior;
    if (conversation_triggers.length === 0) return [];
    const phrases = [...conversation_triggers, ...targeted_triggers.flatMap((trigger) => trigger.phrases)];
    const distinct = [...new Set(phrases.map(normalizePhrase))].sort();
    const [enough, kind] = isSafeguard(behavior)
      ? [ENOUGH.safeguard, "safeguard"]
      : [ENOUGH.other, "behavior"];
    if (distinct.length >= enough) return [];
    return [
      {
        field: "conversation_triggers",
        problem: `It has only ${counted(distinct.length, "trigger")}.`,
        remedy: `Give a ${kind} at least ${enough}: whole sentences, direct and indirect, in different words.`,
        restsOn: [distinct, enough],
      },
    ];
  }),
};
