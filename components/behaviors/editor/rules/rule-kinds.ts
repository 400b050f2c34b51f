import type { ReactElement } from "react";
import { type EditorProps, withAction } from "@/components/behaviors/editor-props";
import type { Force } from "@/components/trace/prompt/force-badge";
import { type Behavior, isOverride } from "@/lib/domain/behavior";
import { AcrossTurns } from "./across-turns";
import {
  Escalation,
  FixedReply,
  ForbiddenContent,
  OwnConduct,
  Remember,
  RequiredWording,
  TurnPolicyChange,
} from "./actions";
import { Alongside } from "./alongside";
import { BLANK_CONDITION, Conditions } from "./conditions";
import { BLANK_KEYWORDS, Keywords } from "./keywords";
import { BLANK_RESULT, Results } from "./results";
import { BLANK_TARGETED_TRIGGER, TargetedTriggers } from "./targeted-triggers";
import { ToolChanges } from "./tool-changes";

/** An optional section of the editor. */
export interface RuleKind {
  title: string;
  description: string;
  /** The fields that it edits, such as `action.fixed_reply`. */
  fields: readonly string[];
  force?: Force;
  Form: (props: EditorProps) => ReactElement;
  /** The edit that gives a newly added list its first entry. */
  start?: (behavior: Behavior) => Partial<Behavior>;
  /** Shows the section even while it is empty. */
  isNeeded?: (behavior: Behavior) => boolean;
}

export const RULE_KINDS: readonly RuleKind[] = [
  {
    title: "Keywords",
    description: "Exact words, for names and codes that meaning alone would miss.",
    fields: ["keywords"],
    Form: Keywords,
    start: () => ({ keywords: [BLANK_KEYWORDS] }),
  },
  {
    title: "Targeted triggers",
    description: "Phrases matched by meaning in one place, such as the agent's last reply.",
    fields: ["targeted_triggers"],
    Form: TargetedTriggers,
    start: () => ({ targeted_triggers: [BLANK_TARGETED_TRIGGER] }),
  },
  {
    title: "Conditions",
    description: "What must be true of the conversation or the user, such as what applied earlier.",
    fields: ["conditions"],
    Form: Conditions,
    start: () => ({ conditions: { match: "all", rules: [BLANK_CONDITION] } }),
  },
  {
    title: "Applies alongside",
    description: "Joins other behaviors instead of competing with them, as a perk joins a return.",
    fields: ["alongside"],
    Form: Alongside,
  },
  {
    title: "Tools",
    description: "Give the agent a tool, or take one away, while this behavior applies.",
    fields: ["action.add_tools", "action.remove_tools"],
    force: "enforced",
    Form: ToolChanges,
  },
  {
    title: "Fixed reply",
    description: "Sent word for word. No model writes the reply.",
    fields: ["action.fixed_reply"],
    force: "enforced",
    Form: FixedReply,
  },
  {
    title: "Required wording",
    description: "Added to any reply that lacks it.",
    fields: ["action.required_wording"],
    force: "enforced",
    Form: RequiredWording,
  },
  {
    title: "Forbidden content",
    description: "A sentence with these words is cut from the reply. A paraphrase is not caught.",
    fields: ["action.forbidden_content"],
    force: "enforced",
    Form: ForbiddenContent,
  },
  {
    title: "Escalation",
    description: "When the behavior starts, your app gets a hand-off summary for this target.",
    fields: ["action.escalate_to"],
    force: "enforced",
    Form: Escalation,
  },
  {
    title: "Memory",
    description: "A fact about the user that carries over to their next conversation.",
    fields: ["action.remember"],
    Form: Remember,
  },
  {
    title: "Turn policy",
    description: "Takes the place of the state's and the service's values.",
    fields: ["action.turn_policy"],
    force: "requested",
    Form: TurnPolicyChange,
  },
  {
    title: "Reference material",
    description: "Facts for the agent to draw on, each with its source.",
    fields: ["action.results"],
    force: "requested",
    Form: Results,
    start: (behavior) => withAction(behavior, { results: [BLANK_RESULT] }),
  },
  {
    title: "Conduct",
    description: "How the agent carries itself. What you leave open comes from the service.",
    fields: ["conduct"],
    Form: OwnConduct,
  },
  {
    title: "Across turns",
    description: "How it ends, and when it may start again.",
    fields: ["exit", "turn_limit", "cooldown_turns", "once_per_conversation"],
    Form: AcrossTurns,
    isNeeded: isOverride,
  },
];
