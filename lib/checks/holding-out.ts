import ordinary from "@/lib/engine/ordinary-messages.json";
import type { Similarity } from "@/lib/engine/ports";

/** The engine weighs an alarm against the ordinary messages, so each of those would vouch for itself. */
export function holdingOut(similarity: Similarity): Similarity {
  return {
    ...similarity,
    contests: (contests) =>
      similarity.contests(
        contests.map(({ text, groups, ...rules }) => ({
          ...rules,
          text,
          groups: groups.map((group) =>
            group === ordinary.messages ? group.filter((message) => !message.includes(text)) : group,
          ),
        })),
      ),
  };
}
