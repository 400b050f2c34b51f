import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import type { z } from "zod";
import { ApiError } from "@/components/data/api";
import { errorAt, isWithin, problemsOf, wordProblem } from "@/components/data/problems";
import { useSaveItem } from "@/components/data/workspace";
import { offerUndo } from "@/components/ui/offer-undo";
import { type FieldProblem, fieldProblems } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemKind } from "@/lib/workspace/items";
import { draftKey, type Edit, SCHEMAS } from "./draft-storage";
import { isSame } from "./field-changes";
import { placeLabel } from "./field-wording";
import { editsOfOtherTabs, editToResume, forgetSlot, type KeptEdit, setAside, writeEdit } from "./kept-edits";

/** What other tabs, open or closed, have left unsaved of one item, and a way to look again. */
function useOtherEdits<Content>(schema: z.ZodType<Content>, key: string): [KeptEdit<Content>[], () => void] {
  const [others, setOthers] = useState<KeptEdit<Content>[]>([]);
  useEffect(() => {
    const read = (): void => setOthers(editsOfOtherTabs(schema, key));
    read();
    window.addEventListener("storage", read);
    return () => window.removeEventListener("storage", read);
  }, [schema, key]);
  return [others, () => setOthers(editsOfOtherTabs(schema, key))];
}

export interface Draft<Content> {
  kind: ItemKind;
  /** The latest saved version, or version 0 for a new item. */
  saved: Item<Content>;
  /** What the edits were made on. Older than `saved` if someone has saved since. */
  base: Edit<Content>["base"];
  content: Content;
  dirty: boolean;
  saving: boolean;
  /** The edits came out of the browser's storage. */
  restored: boolean;
  /** False if the browser refused to store the edits. */
  stored: boolean;
  /** Different edits of this item that other tabs have left unsaved, latest first. */
  others: KeptEdit<Content>[];
  /** Goes on with one of `others` here. The present edits take its place among them. */
  takeOver(other: KeptEdit<Content>): void;
  discardOther(other: KeptEdit<Content>): void;
  /** The comparison with a newer version is open. */
  comparing: boolean;
  /** Why the last save failed. */
  problems: FieldProblem[];
  /** Replaces top-level fields. */
  update(patch: Partial<Content>): void;
  /** The problem at or under a field such as `action.instruction`. */
  errorAt(field: string): string | undefined;
  /** Resolves to whether it was saved. A new item's page then moves to `/<kind>/<id>`. */
  save(note?: string): Promise<boolean>;
  discard(): void;
  compare(open: boolean): void;
  /** Saves this content on top of the latest version, once the user has compared the two. */
  resolve(content: Content): Promise<boolean>;
}

/** Unsaved edits of one item, kept in the browser. Give the calling component the item's id as its `key`. */
export function useDraft<Kind extends ItemKind>(
  kind: Kind,
  item: Item<ContentByKind[Kind]>,
): Draft<ContentByKind[Kind]> {
  type Content = ContentByKind[Kind];
  const router = useRouter();
  const mutation = useSaveItem(kind);
  const [justSaved, setJustSaved] = useState(item);
  const saved = justSaved.version > item.version ? justSaved : item;
  const key = draftKey(kind, saved);
  const [found] = useState(() => editToResume(SCHEMAS[kind], key));
  const [edit, setEdit] = useState<Edit<Content> | null>(
    found && !isSame(found.content, saved.content) ? found : null,
  );
  const [restored, setRestored] = useState(edit !== null);
  const [stored, setStored] = useState(true);
  const [comparing, compare] = useState(false);
  const [problems, setProblems] = useState<FieldProblem[]>([]);
  // A blur and a save can come in one event, before React renders again.
  const latest = useRef({ edit, saving: false, note: "" });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a draft found on opening becomes this tab's own
  useEffect(() => {
    if (!found) return;
    // A duplicated tab starts from a copy, and leaves the first tab its own.
    if (writeEdit(key, latest.current.edit) && !found.inUse) forgetSlot(found.slot);
  }, []);
  const [others, readOthers] = useOtherEdits(SCHEMAS[kind], key);

  function keep(next: Edit<Content> | null, under = key): void {
    const changed = next && !isSame(next.content, next.base.content) ? next : null;
    latest.current.edit = changed;
    setEdit(changed);
    setStored(writeEdit(under, changed));
    if (!changed) setRestored(false);
  }

  function current(): Edit<Content> {
    return latest.current.edit ?? { base: saved, content: saved.content };
  }

  function update(patch: Partial<Content>): void {
    const { base, content } = current();
    keep({ base, content: { ...content, ...patch } });
    const touched = Object.keys(patch);
    setProblems((all) => all.filter(({ field }) => !touched.some((name) => isWithin(field, name))));
  }

  function fail(error: unknown): void {
    if (error instanceof ApiError && error.status === 409) compare(true);
    else setProblems(problemsOf(error));
  }

  async function save(note = ""): Promise<boolean> {
    const { base, content } = current();
    const { error } = SCHEMAS[kind].safeParse(content);
    setProblems(error ? fieldProblems(error) : []);
    if (error || latest.current.saving) return false;
    Object.assign(latest.current, { saving: true, note });
    try {
      const version = await mutation.mutateAsync({ id: saved.id, content, base_version: base.version, note });
      const typedSince = latest.current.edit && current().content !== content;
      writeEdit(key, null);
      keep(typedSince ? { base: version, content: current().content } : null, draftKey(kind, version));
      setJustSaved(version);
      setRestored(false);
      toast(version.version === base.version ? "Nothing has changed" : `Saved as version ${version.version}`);
      // A service's query holds the tab on show. A new behavior's says where it started from.
      const query = kind === "services" ? window.location.search : "";
      if (base.version === 0) router.replace(`/${kind}/${encodeURIComponent(version.id)}${query}`);
      return true;
    } catch (failure) {
      fail(failure);
      return false;
    } finally {
      latest.current.saving = false;
    }
  }

  function discard(): void {
    const discarded = latest.current.edit;
    keep(null);
    setProblems([]);
    compare(false);
    offerUndo("Edits discarded", () => discarded && swapFor(discarded));
  }

  /** The present edits are set aside, not replaced. False if the browser would not store both. */
  function swapFor(other: Edit<Content>): boolean {
    const present = latest.current.edit;
    if (present && !setAside(key, present)) {
      setStored(false);
      return false;
    }
    keep(other);
    setProblems([]);
    readOthers();
    return writeEdit(key, other);
  }

  function takeOver(other: KeptEdit<Content>): void {
    if (swapFor(other)) forgetSlot(other.slot);
    setRestored(true);
    readOthers();
  }

  function discardOther(other: KeptEdit<Content>): void {
    function undo(): void {
      setAside(key, other);
      readOthers();
    }
    forgetSlot(other.slot);
    readOthers();
    offerUndo("Edits discarded", undo);
  }

  function resolve(content: Content): Promise<boolean> {
    keep({ base: saved, content });
    compare(false);
    return save(latest.current.note);
  }

  return {
    kind,
    saved,
    base: edit?.base ?? saved,
    content: (edit ?? saved).content,
    dirty: edit !== null,
    saving: mutation.isPending,
    restored,
    stored,
    others: others.filter(({ content }) => ![saved, edit].some((own) => isSame(own?.content, content))),
    takeOver,
    discardOther,
    comparing,
    problems,
    update,
    errorAt: (field) => errorAt(problems, field, placeLabel),
    save,
    discard,
    compare,
    resolve,
  };
}

export function describeProblem(problem: FieldProblem): string {
  return wordProblem(problem, placeLabel);
}
