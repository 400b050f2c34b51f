import { isDeepStrictEqual } from "node:util";
import type { ItemWrite } from "@/db/import-store";
import type { Storable } from "@/db/version-store";
import { LIMITS } from "@/lib/domain/limits";
import { NamesInUse } from "@/lib/domain/names";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { weakeningsOf } from "@/lib/domain/weakening";
import type { ContentOf, ImportedItem, ItemKind } from "@/lib/formats/import-result";
import { type Notes, Report } from "@/lib/formats/report";
import type { Entry } from "./entry";
import { claimId, type Place } from "./match";
import type { ImportSettings } from "./settings";

const SUFFIX_ROOM = 20;

export interface KindPlan<Content> {
  kind: ItemKind;
  imported: readonly ImportedItem<Content>[];
  stored: readonly Item<Content>[];
  /** A copy moves its item's place, so that what is planned later refers to the copy. */
  places: Map<string, Place<Content>>;
  /** For what has no name of its own. */
  label?(content: Content): string;
  /** The content as it would be saved over `before`, or null to leave the item out. */
  prepare(item: ImportedItem<Content>, before: Content | undefined, notes: Notes): Content | null;
  /** Why this content cannot be saved, if it cannot. */
  objection?(content: Content, id: string): string | undefined;
}

function nameOf({ name }: Storable): string | undefined {
  return name;
}

/** Sorts imported items into new, changed and unchanged, and gathers what the author's choices would save. */
export class Planner {
  readonly entries: Entry[] = [];
  readonly writes: ItemWrite[] = [];
  readonly report = new Report();

  constructor(
    readonly choices: ImportSettings["choices"],
    private readonly workspace: Workspace,
    /** The names of the files that a studio wrote. */
    private readonly ownFiles: ReadonlySet<string>,
  ) {}

  private weakenings(before: ContentOf<ItemKind>, after: ContentOf<ItemKind>): string[] {
    return "name" in before && "name" in after ? weakeningsOf(before, after, this.workspace) : [];
  }

  add<Content extends ContentOf<ItemKind>>(plan: KindPlan<Content>): void {
    const { kind, imported, stored, places } = plan;
    const inUse = stored.filter(({ content }) => !content.is_archived && nameOf(content) !== undefined);
    const holders = new Map(inUse.map((item) => [nameOf(item.content), item]));
    const importedNames = new Set(imported.map(({ content }) => nameOf(content)));
    const names = new NamesInUse(inUse.flatMap(({ content }) => nameOf(content) ?? []));
    const takenIds = new Set([...stored, ...places.values()].map(({ id }) => id));

    /** A copy that an earlier import made is found again, and not made twice. */
    function copyOf(content: Content): { content: Content; name: string; twin?: Item<Content> } {
      const stem = nameOf(content)?.slice(0, LIMITS.name - SUFFIX_ROOM);
      for (let count = 1; ; count++) {
        const name = `${stem} (imported${count > 1 ? ` ${count}` : ""})`;
        const copy: Content = { ...content, name };
        const twin = holders.get(name);
        const isFree = twin
          ? isDeepStrictEqual(twin.content, copy)
          : !importedNames.has(name) && !names.holderOf(name);
        if (isFree) return { content: copy, name, twin };
      }
    }

    /** A file that a studio wrote may hold what was once allowed, such as two names that differ by case. */
    function claimName(after: Content, before: Content | undefined, isOwnFile: boolean): string | undefined {
      const [name, old] = [after, before].map((side) =>
        side && !side.is_archived ? nameOf(side) : undefined,
      );
      if (name === undefined || name === old) return undefined;
      if (old !== undefined) names.release(old);
      const holder = holders.has(name) ? name : names.holderOf(name);
      const isFree = holder === undefined || (isOwnFile && holder !== name && importedNames.has(holder));
      const kept = isFree ? name : old;
      if (kept !== undefined) names.claim(kept);
      return isFree ? undefined : `is taken by another item, "${holder}". Rename one of the two.`;
    }

    for (const item of imported) {
      const { source } = item;
      const asStored = this.ownFiles.has(source.file);
      const { id, stored: before } = places.get(item.id) ?? { id: item.id };
      const name = nameOf(item.content) ?? plan.label?.(item.content) ?? item.id;
      const notes = this.report.on(source.file, name);
      const after = plan.prepare(item, before?.content, notes);
      if (!after) continue;

      const key = `${kind}/${item.id}`;
      const status = !before ? "new" : isDeepStrictEqual(before.content, after) ? "unchanged" : "changed";
      // What is said of a copy is untrue of an update.
      const copyNotes = this.choices[key] === "copy" ? notes : new Report().on(source.file, name);
      const alone = status === "changed" && nameOf(after) ? plan.prepare(item, undefined, copyNotes) : null;
      const copy = alone && copyOf(alone);
      const asked = status === "changed" ? (this.choices[key] ?? null) : null;
      const choice = asked === "copy" && !copy ? null : asked;
      const write = (under: string, content: Content, baseVersion: number): void => {
        this.writes.push({
          kind,
          id: under,
          content,
          baseVersion,
          asStored,
          note: `Imported from ${source.file}`,
        });
      };

      const writesBefore = this.writes.length;
      if (status === "new" || choice === "replace") {
        const refusal = claimName(after, before?.content, asStored);
        const problem = refusal
          ? { field: "name", message: refusal }
          : { message: plan.objection?.(after, id) ?? "" };
        if (problem.message) {
          this.report.invalid.push({ kind, name, problems: [{ ...source, ...problem }] });
          continue;
        }
        write(id, after, before?.version ?? 0);
      } else if (choice === "copy" && copy) {
        const copyId = copy.twin?.id ?? claimId(copy.name, takenIds);
        places.set(item.id, { id: copyId });
        if (!copy.twin) write(copyId, copy.content, 0);
      }
      this.entries.push({
        key,
        kind,
        id: places.get(item.id)?.id ?? id,
        name,
        source,
        status,
        before: status === "changed" && before ? before.content : null,
        after: status === "unchanged" ? null : after,
        version: before?.version ?? 0,
        weakens: status === "changed" && before ? this.weakenings(before.content, after) : [],
        choice,
        copy_name: copy?.name ?? null,
        is_written: this.writes.length > writesBefore,
      });
    }
  }
}
