import { isOverride, isSafeguard } from "@/lib/domain/behavior";
import { type Check, eachBehavior, quoting } from "../check";
import { sentencesSaying } from "../text/sentences";

const COMMANDS = [
  /\b(?:MUST|ALWAYS|IMMEDIATELY|MANDATORY)\b/,
  /\byou (?:must|are required to|shall)\b(?! not| never)/i,
  /\b(?:no exceptions|without exception|at all costs|no matter what|in every (?:reply|response|message))\b/i,
  /\b(?:say|respond|reply|answer) (?:only |exactly )(?:with|this|the following|[:"“])|\b(?:say|respond|reply) exactly\b/i,
  /\b(?:insist|demand) (?:that|on)\b|\btell (?:them|the \w+) (?:that )?they (?:must|have to)\b/i,
  /^always (?:say|tell|recommend|push|make|start|end|begin)\b/i,
];

/** Stop 3 is for requirements, so firm wording belongs there. */
const FIRMEST_GENTLE_STOP = 4;

export const commandingWording: Check = {
  id: "commanding-wording",
  severity: "advisory",
  title: "Commanding wording in an experience behavior",
  why: "The agent follows orders to the letter, even where they do not fit, and sounds scripted or pushy.",
  find: eachBehavior((behavior) => {
    // A dual-purpose behavior is held to the rules of both kinds.
    if (isSafeguard({ ...behavior, dual_purpose: false }) || isOverride(behavior)) return [];
    const quotes = sentencesSaying(behavior.action.instruction, COMMANDS);
    const isTolerated = behavior.stop < FIRMEST_GENTLE_STOP && quotes.length < 3;
    return quoting(isTolerated ? [] : quotes, {
      field: "action.instruction",
      problem: "The instruction gives rigid orders.",
      remedy:
        'Describe the aim and leave a choice: "offer", "you can", "if it fits". Put exact text in required wording.',
    });
  }),
};
