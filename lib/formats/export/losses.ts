import { type Behavior, behaviorSchema, isProtected } from "@/lib/domain/behavior";
import type { Item } from "@/lib/domain/snapshot";
import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import type { ItemKind } from "../import-result";
import { isRecord } from "../syntax/document";
import { compact } from "./compact";

export interface Loss {
  kind: ItemKind | "test_sets" | "notice";
  /** Empty if the items are left out whole. */
  field: string;
  message: string;
  /** Without it, something that the studio prevents or guarantees could go otherwise. */
  protective: boolean;
  /** The names of the items that it concerns. */
  items: string[];
}

/** They restrain the agent, whichever behavior has them. */
const RESTRAINTS =
  /^(conditions|conduct|dual_purpose|action\.(fixed_reply|required_wording|forbidden_content|remove_tools|escalate_to))$/;
/** They change nothing in a turn. Any other field is protective on a protected behavior. */
const RECORDS =
  /^(description|owner|rationale|justification|examples|threshold_model|tags\.(?!category$|priority$).*)$/s;
const NESTED = ["action", "alongside", "exit", "tags"];
const LEFT_OUT = "left out";

/** The fields that differ from their defaults, as in `owner` and `action.add_tools`. */
function fieldsInUse(behavior: Behavior): string[] {
  return Object.entries(compact(behaviorSchema, behavior)).flatMap(([key, value]) => {
    const inner = NESTED.includes(key) && isRecord(value) ? Object.keys(value) : [];
    return inner.length > 0 ? inner.map((field) => `${key}.${field}`) : key;
  });
}

/** Gathers what a format that holds only behaviors loses of a workspace. */
export class Losses {
  private readonly grouped = new Map<string, Loss>();
  /** Those that the format gets: all that are not archived. */
  readonly behaviors: Item<Behavior>[];

  constructor(workspace: WorkspaceWithTests) {
    this.behaviors = workspace.behaviors.filter(({ content }) => !content.is_archived);
    const whole = (kind: Loss["kind"], name: string, protective = false, message = LEFT_OUT): void =>
      this.record({ kind, field: "", message, protective }, name);
    const byId = new Map(workspace.behaviors.map(({ id, content }) => [id, content]));

    if (workspace.notice) whole("notice", "");
    for (const kind of ["services", "personas", "scenarios"] as const) {
      for (const { content } of workspace[kind]) whole(kind, content.name);
    }
    for (const { name } of workspace.test_sets ?? []) whole("test_sets", name);
    for (const { content } of workspace.waivers) whole("waivers", content.check);
    for (const { content } of workspace.pair_rules) {
      const sides = [content.winner, content.loser].flatMap((id) => byId.get(id) ?? []);
      whole(
        "pair_rules",
        sides.map(({ name }) => name).join(" over "),
        !content.is_archived && sides.some(isProtected),
      );
    }
    for (const { name, is_archived } of byId.values()) {
      if (is_archived) whole("behaviors", name, false, "left out, being archived");
    }
  }

  /** Protective ones first. */
  get list(): Loss[] {
    return [...this.grouped.values()].sort((a, b) => Number(b.protective) - Number(a.protective));
  }

  /** With an empty `field`, the whole behavior is lost. */
  add(behavior: Behavior, field: string, message: string): void {
    const isRestraint =
      field === "" ? fieldsInUse(behavior).some((used) => RESTRAINTS.test(used)) : RESTRAINTS.test(field);
    const protective = isRestraint || (isProtected(behavior) && !RECORDS.test(field));
    this.record({ kind: "behaviors", field, message, protective }, behavior.name);
  }

  /** For a change in form that takes nothing away. */
  mention(behavior: Behavior, field: string, message: string): void {
    this.record({ kind: "behaviors", field, message, protective: false }, behavior.name);
  }

  /** Records each field that the format does not deal with, so that one added later is never lost unseen. */
  addAllBut(behavior: Behavior, isDealtWith: (field: string) => boolean): void {
    for (const field of fieldsInUse(behavior)) if (!isDealtWith(field)) this.add(behavior, field, LEFT_OUT);
  }

  private record(loss: Omit<Loss, "items">, name: string): void {
    const key = JSON.stringify(loss);
    const group = this.grouped.get(key) ?? { ...loss, items: [] };
    this.grouped.set(key, group);
    if (name) group.items.push(name);
  }
}
