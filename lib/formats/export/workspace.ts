import { Document, Scalar, visit } from "yaml";
import { type Behavior, behaviorSchema, isOverride } from "@/lib/domain/behavior";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { testSetSchema, type WorkspaceWithTests } from "@/lib/domain/test-set";
import type { ItemKind } from "../import-result";
import { ENTRY_SCHEMAS, FORMAT_VERSION, ITEM_KINDS } from "../workspace/workspace-file";
import { compact } from "./compact";

/** A key that would merge, and spacing that a plain or block scalar would not give back. */
const NEEDS_QUOTES = /^<<$|^\s|\s$/;

/** Amigo's fields, which other tools look for. */
const BEHAVIOR_FIELDS = [
  "conversation_triggers",
  "stop",
  "action",
  "applied_to_services",
  "tags",
  "is_active",
];

function behaviorFields(behavior: Behavior): Record<string, unknown> {
  const fields = compact(behaviorSchema, behavior, BEHAVIOR_FIELDS);
  const { instruction } = behavior.action;
  return {
    ...fields,
    action: Object.assign({ instruction, overrides_instructions: isOverride(behavior) }, fields.action),
  };
}

function entriesOf(workspace: Workspace, kind: ItemKind): object[] {
  if (kind === "behaviors")
    return workspace.behaviors.map(({ id, content }) => ({ id, ...behaviorFields(content) }));
  // A scenario that gives no service at all would be read as running on the first.
  const always = kind === "scenarios" ? ["service"] : [];
  const items: readonly Item<object>[] = workspace[kind];
  return items.map(({ id, content }) => ({ id, ...compact(ENTRY_SCHEMAS[kind], content, always) }));
}

/** Items stay in the workspace's order, and fields in the schema's, so that an edit changes only its own lines. */
function toFile(workspace: WorkspaceWithTests): object {
  const lists = ITEM_KINDS.map((kind) => [kind, entriesOf(workspace, kind)] as const);
  const test_sets = (workspace.test_sets ?? []).map((set) => compact(testSetSchema, set));
  return {
    format_version: FORMAT_VERSION,
    ...(workspace.notice && { notice: workspace.notice }),
    ...Object.fromEntries(lists.filter(([kind, entries]) => entries.length > 0 || kind === "behaviors")),
    ...(test_sets.length > 0 && { test_sets }),
  };
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function workspaceJson(workspace: WorkspaceWithTests): string {
  return jsonText(toFile(workspace));
}

/** Lines are never folded, and `no` is quoted for readers of YAML 1.1. */
export function workspaceYaml(workspace: WorkspaceWithTests): string {
  const document = new Document(toFile(workspace), { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node): void {
      if (typeof node.value === "string" && NEEDS_QUOTES.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
