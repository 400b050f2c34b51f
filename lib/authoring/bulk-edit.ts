import { z } from "zod";
import { behaviorStore } from "@/db/version-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type Behavior, CATEGORIES, PRIORITIES } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { idSchema, nameSchema, phrasesSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Item } from "@/lib/domain/snapshot";
import { type Weakened, weakeningsOf } from "@/lib/domain/weakening";
import { byId } from "@/lib/workspace/drafts";
import type { Stores } from "@/lib/workspace/stores";

const editSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("services"), mode: z.enum(["add", "remove", "set"]), ids: z.array(idSchema) }),
  z.object({
    type: z.literal("tags"),
    /** A tag that is not given stays as it is. */
    tags: z
      .strictObject({ category: z.enum(CATEGORIES), priority: z.enum(PRIORITIES), domain: nameSchema })
      .partial(),
    owner: nameSchema.optional(),
  }),
  z.object({
    type: z.literal("instructions"),
    written: z.array(z.object({ id: idSchema, instruction: text(LIMITS.instruction) })),
  }),
  z.object({
    type: z.literal("triggers"),
    added: z.array(z.object({ id: idSchema, phrases: phrasesSchema })),
  }),
  z.object({ type: z.literal("discard") }),
  /** Each goes back to the version before. */
  z.object({ type: z.literal("undo") }),
]);
export type BulkEdit = z.infer<typeof editSchema>;

export const bulkEditSchema = z.object({
  /** Each at the version that the author saw. */
  behaviors: z.array(z.object({ id: idSchema, version: z.int().min(1) })).min(1, "cannot be empty"),
  edit: editSchema,
  accept_weakening: z.boolean().default(false),
});

export interface BulkOutcome {
  /** The new version of each behavior that changed. */
  saved: { id: string; version: number }[];
  /** If there are any, nothing was saved: the author has to accept them first. */
  weakened: Weakened[];
}

const NOTES: Record<BulkEdit["type"], string> = {
  services: "Services assigned in the library",
  tags: "Tagged in the library",
  instructions: "Instruction written in the library",
  triggers: "Accepted triggers that the chat model suggested",
  discard: "Draft discarded",
  undo: "Undid an edit in the library",
};

/** `earlier` is what discarding or undoing goes back to. */
function edited(id: string, content: Behavior, edit: BulkEdit, earlier: readonly Item<Behavior>[]): Behavior {
  switch (edit.type) {
    case "services": {
      const own = content.applied_to_services;
      const ids = {
        add: [...own, ...edit.ids],
        remove: own.filter((one) => !edit.ids.includes(one)),
        set: edit.ids,
      };
      return { ...content, applied_to_services: [...new Set(ids[edit.mode])] };
    }
    case "tags":
      return { ...content, owner: edit.owner ?? content.owner, tags: { ...content.tags, ...edit.tags } };
    case "instructions": {
      const { instruction } = byId(edit.written, id) ?? content.action;
      return { ...content, action: { ...content.action, instruction } };
    }
    case "triggers": {
      const phrases = byId(edit.added, id)?.phrases ?? [];
      const fresh = phrases.filter((phrase) => !content.conversation_triggers.includes(phrase));
      return { ...content, conversation_triggers: [...content.conversation_triggers, ...fresh] };
    }
    case "discard":
    case "undo":
      return byId(earlier, id)?.content ?? { ...content, is_archived: true };
  }
}

/** Saves a version of every behavior that the edit changes, or of none. */
export async function editBehaviors(
  studio: Stores,
  { behaviors, edit, accept_weakening }: z.infer<typeof bulkEditSchema>,
  actor: Actor,
): Promise<BulkOutcome> {
  const [workspace, live] = await Promise.all([studio.workspace(), studio.live()]);
  const assigned = edit.type === "services" && edit.mode !== "remove" ? edit.ids : [];
  const unknown = assigned.find((id) => !byId(workspace.services, id));
  if (unknown) throw new StudioError("not_found", `There is no service with the id "${unknown}".`);

  const before = behaviors.map(({ id, version }) => ({ id, version: version - 1 }));
  const earlier =
    edit.type === "undo" ? behaviorStore.pinned(studio.database, before) : (live?.behaviors ?? []);
  const weakened: Weakened[] = [];
  const edits = behaviors.map(({ id, version }) => {
    const stored = byId(workspace.behaviors, id);
    if (!stored) throw new StudioError("not_found", `There is no behavior with the id "${id}".`);
    if (stored.version !== version) {
      const message = `"${stored.content.name}" was saved by someone meanwhile, so nothing was changed. Try again.`;
      throw new StudioError("conflict", message);
    }
    const content = edited(id, stored.content, edit, earlier);
    const reasons = accept_weakening ? [] : weakeningsOf(stored.content, content, workspace);
    if (reasons.length > 0) weakened.push({ name: stored.content.name, reasons });
    return { id, content, baseVersion: version, author: actor.name, note: NOTES[edit.type] };
  });
  if (weakened.length > 0) return { saved: [], weakened };
  const saved = (await behaviorStore.saveAll(studio.database, edits))
    .filter(({ version }, position) => version !== edits[position]?.baseVersion)
    .map(({ id, version }) => ({ id, version }));
  return { saved, weakened };
}
