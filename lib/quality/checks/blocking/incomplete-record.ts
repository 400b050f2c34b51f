import { type Behavior, hasTriggers, isGuard, isOverride } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import { blanksIn } from "@/lib/domain/templates/blanks";
import { type Check, eachBehavior, type OwnFault, quoting } from "../check";

/** A guard needs no instruction, and neither does a merge that acts in some other way. */
function lacksInstruction(behavior: Behavior): boolean {
  const { instruction, escalate_to, turn_policy, ...action } = behavior.action;
  if (instruction || isGuard(behavior)) return false;
  const { add_tools, remove_tools, required_wording, forbidden_content, results, remember = [] } = action;
  const acts =
    escalate_to !== "" ||
    Object.values(turn_policy).some((value) => value !== null) ||
    [add_tools, remove_tools, required_wording, forbidden_content, results, remember].some(
      ({ length }) => length > 0,
    );
  return isOverride(behavior) || !acts;
}

export function recordFaults(behavior: Behavior): OwnFault[] {
  const faults: OwnFault[] = [];
  if (!hasTriggers(behavior) && behavior.conditions.rules.length === 0 && !behavior.alongside) {
    faults.push({
      field: "conversation_triggers",
      problem: "It has no triggers and no conditions.",
      remedy: "Add a few things that a user might say.",
    });
  }
  if (lacksInstruction(behavior)) {
    faults.push({
      field: "action.instruction",
      problem: "It has no instruction.",
      remedy: "Write what the agent should do, or give it a fixed reply.",
    });
  }
  if (behavior.applied_to_services.length === 0) {
    faults.push({
      field: "applied_to_services",
      problem: "It is applied to no service.",
      remedy: "Choose a service, or switch the behavior off.",
    });
  }
  const untagged = (["category", "domain", "priority"] as const).filter((tag) => !behavior.tags[tag]);
  if (untagged.length > 0) {
    faults.push({
      field: "tags",
      problem: `It has ${listed(untagged.map((tag) => `no ${tag}`))}.`,
      remedy: `Under Details in the editor, set its ${listed(untagged)}.`,
    });
  }
  const remedy = "Replace each one with your own words, or delete it.";
  return faults.concat(
    quoting(blanksIn(behavior.action.instruction), {
      field: "action.instruction",
      problem: "The instruction still has blanks from its outline.",
      remedy,
    }),
    quoting(blanksIn(behavior.action.required_wording.join("\n")), {
      field: "action.required_wording",
      problem: "The required wording still has a blank, which would be added to replies.",
      remedy,
    }),
  );
}

export const incompleteRecord: Check = {
  id: "incomplete-record",
  severity: "blocking",
  title: "Incomplete behavior",
  why: "Once released, it would never fire, do nothing, or be ranked and reviewed wrongly.",
  find: eachBehavior(recordFaults),
};
