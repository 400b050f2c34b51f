import { z } from "zod";
import { idSchema } from "./fields";

/** `models` is one item: the embedder and the selector model that the settings name. */
export const CHANGE_KINDS = [
  "models",
  "services",
  "behaviors",
  "pair_rules",
  "scenarios",
  "personas",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** What the audit log calls each kind. */
export const SUBJECT_KINDS: Record<ChangeKind, string> = {
  models: "models",
  services: "service",
  behaviors: "behavior",
  pair_rules: "pair_rule",
  scenarios: "scenario",
  personas: "persona",
};

export const itemKeySchema = z.object({ kind: z.enum(CHANGE_KINDS), id: idSchema });
export type ItemKey = z.infer<typeof itemKeySchema>;

export const MODELS_KEY = { kind: "models", id: "models" } as const satisfies ItemKey;

export function keyOf({ kind, id }: ItemKey): string {
  return `${kind}/${id}`;
}

export const DECISIONS = ["approved", "changes_requested", "rejected"] as const;
export type Decision = (typeof DECISIONS)[number];

export interface ChangeEntry extends ItemKey {
  /** The release that shipped it. Until then it stands for the item's latest version. */
  released_in: number | null;
}

export interface ReviewVerdict extends ItemKey {
  change: number;
  version: number;
  /** Of the item's content. An objection holds for it in every change. */
  hash: string;
  /** Of the item, the live version that it replaces, and its services. An approval is void once that moves. */
  basis: string;
  decision: Decision;
  reason: string;
  reviewer: string;
  /** Given by a contributor, under the lone admin's exception. */
  self_approved: boolean;
  at: string;
}

/** A safety case that a reviewer added to a change, and an item that was in that change. */
export interface KeptCase extends ItemKey {
  scenario_id: string;
  reviewer: string;
}

export interface ReviewComment {
  /** Null for a comment on the change as a whole. */
  item: (ItemKey & { version: number }) | null;
  /** Such as `action.instruction`. Empty for the item as a whole. */
  field: string;
  text: string;
  author: string;
  at: string;
}

export interface ChangeInfo {
  number: number;
  title: string;
  description: string;
  author: string;
  /** The address of the person who was asked to review it. */
  reviewer: string | null;
  state: "open" | "published" | "withdrawn";
  /** Grows with every verdict and every edit of the change itself. */
  revision: number;
  created_at: string;
}

/** A set of draft edits under review. Verdicts and comments are oldest first. */
export interface Change extends ChangeInfo {
  entries: ChangeEntry[];
  verdicts: ReviewVerdict[];
  comments: ReviewComment[];
}

/** An item that is in a change for its own edit, and not because another affects it. */
export function isEdited({ because_of }: { because_of: readonly unknown[] }): boolean {
  return because_of.length === 0;
}
