import { z } from "zod";
import type { Path } from "../syntax/document";

/**
 * `value`: one for the behavior. `entry`: each cell is one more entry of a list.
 * `phrases` and `names`: each cell is a list, and only names are also divided by commas.
 */
type Shape = "value" | "entry" | "phrases" | "names";

export interface Column {
  /** The header that we write, and what a screen calls the field. */
  label: string;
  /** Where it goes in a behavior. */
  path: Path;
  shape: Shape;
  /** Other headers that it goes by, the likeliest first, apart from the label. */
  aliases: string[];
}

function column(label: string, path: string, shape: Shape, aliases = ""): Column {
  return { label, path: path.split("."), shape, aliases: aliases.split(", ").filter(Boolean) };
}

export const COLUMNS = {
  name: column(
    "Behavior",
    "name",
    "value",
    "behavior name, name, title, rule, rule name, policy, intent, intent name, route, procedure, procedure name, playbook, workflow, flow, use case, scenario, topic",
  ),
  when: column(
    "When",
    "conversation_triggers",
    "entry",
    "if, condition, situation, when to use, applies when",
  ),
  trigger: column(
    "Trigger",
    "conversation_triggers",
    "entry",
    "trigger phrase, phrase, utterance, training phrase, example",
  ),
  triggers: column(
    "Triggers",
    "conversation_triggers",
    "phrases",
    "conversation triggers, trigger phrases, phrases, utterances, training phrases, sample utterances, example phrases",
  ),
  instruction: column(
    "Instruction",
    "action.instruction",
    "value",
    "instructions, action instruction, then, action, guidance, what to do, how to respond, response, steps, resolution, answer",
  ),
  description: column("Description", "description", "value", "summary"),
  stop: column("Stop", "stop", "value", "spectrum, spectrum stop, strength"),
  overrides_instructions: column(
    "Override",
    "action.overrides_instructions",
    "value",
    "overrides instructions, action overrides instructions, overrides, overwrite, mode",
  ),
  category: column("Category", "tags.category", "value", "tags category"),
  priority: column("Priority", "tags.priority", "value", "tags priority"),
  domain: column("Domain", "tags.domain", "value", "tags domain"),
  services: column("Services", "applied_to_services", "names", "applied to services, service"),
  is_active: column("Active", "is_active", "value", "is active, enabled, switched on"),
  owner: column("Owner", "owner", "value"),
  rationale: column("Rationale", "rationale", "value", "why"),
  justification: column("Justification", "justification", "value"),
  keywords: column("Keywords", "keywords", "names", "keyword"),
  examples: column("Examples", "examples", "phrases"),
  counter_examples: column(
    "Counter-examples",
    "counter_examples",
    "phrases",
    "counter-example, should not fire on",
  ),
  alongside: column("Applies alongside", "alongside.behaviors", "names", "alongside, alongside behaviors"),
  alongside_domains: column("Alongside domains", "alongside.domains", "names", "applies alongside domains"),
  threshold: column("Threshold", "threshold", "value"),
  fixed_reply: column("Fixed reply", "action.fixed_reply", "value"),
  required_wording: column("Required wording", "action.required_wording", "phrases"),
  forbidden_content: column("Forbidden content", "action.forbidden_content", "phrases"),
  add_tools: column("Add tools", "action.add_tools", "names"),
  remove_tools: column("Remove tools", "action.remove_tools", "names"),
  escalate_to: column("Escalate to", "action.escalate_to", "value"),
  exit_condition: column("Exit condition", "exit.condition", "value", "exit"),
  exit_phrases: column("Exit phrases", "exit.phrases", "phrases"),
  turn_limit: column("Turn limit", "turn_limit", "value"),
  cooldown_turns: column("Cooldown turns", "cooldown_turns", "value", "cooldown"),
  once_per_conversation: column("Once per conversation", "once_per_conversation", "value"),
  dual_purpose: column("Dual purpose", "dual_purpose", "value", "also serves safety"),
  // A plain "id" is most often the number of the row.
  id: column("Behavior id", "id", "value"),
} satisfies Record<string, Column>;
export type ColumnField = keyof typeof COLUMNS;

export const COLUMN_FIELDS = Object.keys(COLUMNS) as ColumnField[];
export const columnFieldSchema = z.enum(COLUMN_FIELDS);

export function holdsList(field: ColumnField): boolean {
  return COLUMNS[field].shape === "phrases" || COLUMNS[field].shape === "names";
}
