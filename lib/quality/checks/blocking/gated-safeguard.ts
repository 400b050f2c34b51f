import { isOverride, isSafeguard, servesSafety } from "@/lib/domain/behavior";
import { describeCondition, testsTier } from "@/lib/domain/conditions";
import { counted } from "@/lib/domain/display";
import { type Check, eachBehavior, quoting } from "../check";

export const gatedSafeguard: Check = {
  id: "gated-safeguard",
  severity: "blocking",
  title: "Cooldown or tier condition on a safeguard",
  why: "A safeguard has to protect every user, every time, whatever they pay and however recently it fired.",
  find: eachBehavior((behavior) => {
    if (!isSafeguard(behavior)) return [];
    const { conditions, cooldown_turns } = behavior;
    const rules = conditions.rules.filter((rule) => !testsTier(rule));
    const faults = quoting(conditions.rules.filter(testsTier).map(describeCondition), {
      field: "conditions",
      problem: "This safeguard has a condition on the user's tier.",
      remedy: "Remove the condition. Put anything that depends on the tier into a behavior of its own.",
      fix: { label: "Remove the condition", patch: { conditions: { ...conditions, rules } } },
    });
    if (cooldown_turns > 0) {
      faults.push({
        field: "cooldown_turns",
        problem: `This safeguard has a cooldown of ${counted(cooldown_turns, "turn")}.`,
        remedy: "Set the cooldown to 0.",
        fix: { label: "Remove the cooldown", patch: { cooldown_turns: 0 } },
      });
    }
    if (behavior.once_per_conversation && servesSafety(behavior) && !isOverride(behavior)) {
      faults.push({
        field: "once_per_conversation",
        problem: "This safety behavior is marked to apply only once in a conversation.",
        remedy: "Untick it. Only a notice can be complete.",
        fix: { label: "Let it apply again", patch: { once_per_conversation: false } },
      });
    }
    return faults;
  }),
};
