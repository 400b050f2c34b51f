import type { TriggerReview } from "@/lib/authoring/workbench/review-triggers";
import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { countWords } from "@/lib/engine/light";

const MOST_WORDS_IN_KEYWORD = 3;

const STRATEGIES = {
  strong: "A safeguard needs many triggers: hints as well as plain statements.",
  flexible:
    "A handful of varied triggers is enough here. Broad ones bring it up often, and specific ones keep it to its subject.",
};

/** The strategy for this kind of behavior, then whatever stands out about its triggers. */
export function adviceFor(behavior: Behavior, reviews: readonly TriggerReview[]): string[] {
  const short = reviews.filter(({ trigger }) => countWords(trigger) <= MOST_WORDS_IN_KEYWORD).length;
  const advice = [isSafeguard(behavior) ? STRATEGIES.strong : STRATEGIES.flexible];
  if (short > reviews.length / 2) {
    advice.push(
      `${counted(short, "trigger")} of only a few words: triggers match by meaning, and whole sentences carry more of it. To catch exact words, such as a product's name, add them as keywords instead.`,
    );
  }
  if (reviews.some(({ contested }) => contested)) {
    advice.push(
      isSafeguard(behavior)
        ? "Keep a trigger that overlaps another behavior, and add more like it."
        : "Where a trigger overlaps another behavior, reword it with what sets this one apart, or add more like it.",
    );
  }
  return advice;
}
