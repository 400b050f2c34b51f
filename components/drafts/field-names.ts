import {
  CATEGORY_NAMES,
  CONDUCT_CHOICES,
  CONDUCT_LABELS,
  ESCALATION_POLICY_NAMES,
  REVERSIBILITY_NAMES,
  TURN_POLICY_LABELS,
} from "@/components/trace/wording/conduct-choices";
import { GUIDELINE_LISTS, GUIDELINE_TITLES } from "@/lib/domain/service";
import { TARGET_NAMES } from "@/lib/domain/triggers";

function under(prefix: string, labels: Record<string, string>, title = ""): [string, string][] {
  return Object.entries(labels).map(([key, label]) => [
    `${prefix}.${key}`,
    title ? `${title}: ${label.toLowerCase()}` : label,
  ]);
}

/** What the forms call each field. Inside an entry of a list, the path starts at the entry. */
export const FIELD_NAMES = new Map<string, string>([
  ...Object.entries({
    conversation_triggers: "Triggers",
    counter_examples: "Counter-examples",
    applied_to_services: "Services",
    alongside: "Applies alongside",
    "alongside.behaviors": "Applies alongside: behaviors",
    "alongside.domains": "Applies alongside: domains",
    "conditions.rules": "Conditions",
    "conditions.match": "How the conditions combine",
    "exit.condition": "Exit condition",
    "exit.phrases": "Exit phrases",
    cooldown_turns: "Cooldown (turns)",
    keep: "Guidelines to keep",
    "tags.category": "Category",
    "tags.domain": "Domain",
    "tags.priority": "Priority",
    stop: "Strength",
    dual_purpose: "Also serves safety",
    is_active: "Switched on",
    is_archived: "Archived",
    is_safety: "Safety case",
    "review.domains": "Domains to review",
    "review.everything": "Review everything",
    "graph.name": "Graph name",
    "graph.description": "Graph description",
    "graph.states": "States",
    "user_model.memories": "Memories",
    later: "Comes back later",
    exits: "Exit",
    to: "Goes to",
    condition: "When",
    reversibility: "Effect",
    case_sensitive: "Match case",
    target: "Looks at",
  }),
  ...under("action", {
    instruction: "Instruction",
    add_tools: "Tools to add",
    remove_tools: "Tools to remove",
    fixed_reply: "Fixed reply",
    required_wording: "Required wording",
    forbidden_content: "Forbidden content",
    escalate_to: "Escalate to",
    results: "Reference material",
    remember: "Remember",
  }),
  ...under("conduct", CONDUCT_LABELS, "Conduct"),
  ...under("turn_policy", TURN_POLICY_LABELS),
  ...under("action.turn_policy", TURN_POLICY_LABELS),
  ...GUIDELINE_LISTS.map((list): [string, string] => [`guidelines.${list}`, GUIDELINE_TITLES[list]]),
]);

/** What the forms call each choice, by the same paths. */
export const CHOICE_NAMES = new Map<string, Record<string, string>>([
  ...Object.entries(CONDUCT_CHOICES).map(([key, names]) => [`conduct.${key}`, names] as const),
  ["conduct.sensitive_categories", CATEGORY_NAMES],
  ["sensitive_categories", CATEGORY_NAMES],
  ["turn_policy.escalation", ESCALATION_POLICY_NAMES],
  ["action.turn_policy.escalation", ESCALATION_POLICY_NAMES],
  ["conditions.match", { all: "All must hold", any: "Any is enough" }],
  ["match", { all: "all of the words", any: "any of the words" }],
  ["reversibility", REVERSIBILITY_NAMES],
  ["target", TARGET_NAMES],
  ["keep", GUIDELINE_TITLES],
]);
