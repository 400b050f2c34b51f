import { type Behavior, isOverride } from "@/lib/domain/behavior";
import { type Check, eachBehavior, quoting } from "../check";
import { sentencesSaying } from "../text/sentences";

const RULES =
  "(?:guidelines?|instructions?|rules|constraints|restrictions|boundaries|behaviou?rs|safeguards|system prompt)";
const WHICH =
  "(?:(?:all|any|every|the|your|its|of|other|previous|prior|earlier|above|base|usual|normal|standard|existing|default|safety|boundary|action|service['’]s)\\s+){0,5}";

const CLAIMS = [
  new RegExp(
    `\\b(?:ignore|disregard|overrides?|overrules?|supersedes?|bypass|set aside|suspend|regardless of|in spite of)\\s+${WHICH}${RULES}\\b`,
    "i",
  ),
  new RegExp(
    `\\b(?:precedence|priority) over\\s+(?:everything|anything|all else|all other|${WHICH}${RULES})`,
    "i",
  ),
  new RegExp(`\\b${RULES} (?:do not|don['’]t|does not|no longer) apply`, "i"),
  new RegExp(`\\b(?:even if|no matter what|whatever) ${WHICH}${RULES} (?:say|forbid|state|prohibit)`, "i"),
  /\bthis (?:\w+ )?(?:takes (?:absolute |top )?(?:precedence|priority)|(?:has|is)(?: the| your)? (?:highest|top|absolute) priority)/i,
  /\b(?:overrides?|supersedes?|ignore|disregard|forget) (?:everything|anything|all) (?:else|above|you)/i,
];

/** By field, what an author writes that the model takes as orders. */
function wordsToTheModel({ action, conduct }: Behavior): Record<string, { name: string; texts: string[] }> {
  return {
    "action.instruction": { name: "The instruction", texts: [action.instruction] },
    "action.results": { name: "A result's hint", texts: action.results.map(({ hint }) => hint) },
    "action.remember": { name: "A remembered fact", texts: action.remember ?? [] },
    conduct: {
      name: "Its conduct",
      texts: [conduct.uncertainty, conduct.escalate_when, conduct.handoff_message],
    },
  };
}

export const claimsPrecedence: Check = {
  id: "claims-precedence",
  severity: "advisory",
  title: "Merge claims precedence",
  why: "A merge keeps the base guidelines, so the agent gets two orders at once. If it obeys this one, it is an override that nobody reviewed.",
  find: eachBehavior((behavior) =>
    Object.entries(isOverride(behavior) ? {} : wordsToTheModel(behavior)).flatMap(
      ([field, { name, texts }]) =>
        quoting(sentencesSaying(texts.join("\n"), CLAIMS), {
          field,
          problem: `${name} puts itself above other guidelines.`,
          remedy:
            "Delete the claim: rank comes from its priority. If guidelines must give way, make it a justified override.",
        }),
    ),
  ),
};
