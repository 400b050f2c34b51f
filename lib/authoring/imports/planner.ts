import { isDeepStrictEqual } from "node:util";
import type { ItemWrite } from "@/db/import-store";
import type { Storable } from "@/db/version-store";
import { LIMITS } from "@/lib/domain/limits";
import { NamesInUse } from "@/lib/domain/names";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { weakeningsOf } from "@/lib/domain/weakening";
import type { ContentOf, ImportedItem, ItemKind } from "@/lib/formats/import-result";
import { type Notes, Report } from "@/lib/formats/report";
import { type Entry, isUndecided } from "./entry";
import { claimId, type Place } from "./match";
import { type NameChange, nameClashes } from "./name-clashes";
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

function nameInUse(content: Storable | undefined): string | undefined {
  return content?.is_archived ? undefined : content?.name;
}

interface Planned extends NameChange {
  entry: Entry;
  write: ItemWrite | undefined;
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
    const importedNames = new Set(imported.flatMap(({ content }) => nameOf(content) ?? []));
    const storedNames = inUse.flatMap(({ content }) => nameOf(content) ?? []);
    const names = new NamesInUse([...storedNames, ...importedNames]);
    const takenIds = new Set([...stored, ...places.values()].map(({ id }) => id));

    /** A copy that an earlier import made is found again, and not made twice. */
    function copyOf(content: Content): { content: Content; name: string; twin?: Item<Content> } {
      const stem = nameOf(content)?.slice(0, LIMITS.name - SUFFIX_ROOM);
      for (let count = 1; ; count++) {
        const name = `${stem} (imported${count > 1 ? ` ${count}` : ""})`;
        const copy: Content = { ...content, name };
        const twin = holders.get(name);
        const isFree = twin ? isDeepStrictEqual(twin.content, copy) : !names.holderOf(name);
        if (isFree) return { content: copy, name, twin };
      }
    }

    const planned: Planned[] = [];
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
      const common = { kind, asStored, note: `Imported from ${source.file}` };

      const isSaved = status === "new" || choice === "replace";
      let write: ItemWrite | undefined;
      if (isSaved) {
        const message = plan.objection?.(after, id);
        if (message) {
          this.report.invalid.push({ kind, name, problems: [{ ...source, message }] });
          continue;
        }
        write = { ...common, id, content: after, baseVersion: before?.version ?? 0 };
      } else if (choice === "copy" && copy) {
        const copyId = copy.twin?.id ?? claimId(copy.name, takenIds);
        places.set(item.id, { id: copyId });
        if (!copy.twin) write = { ...common, id: copyId, content: copy.content, baseVersion: 0 };
      }
      const entry: Entry = {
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
        is_written: write !== undefined,
      };
      const [from, to] = [nameInUse(before?.content), nameInUse(after)];
      planned.push({
        entry,
        write,
        // An undecided item is expected to give up its name, since nothing is saved until it is decided.
        ...(from !== to && (isSaved ? { from, to } : isUndecided(entry) && { from })),
        // A file that a studio wrote may hold what was once allowed: two names that differ by case.
        tolerates: (spelling) => asStored && importedNames.has(spelling),
      });
    }

    const clashes = nameClashes(storedNames, planned);
    for (const one of planned) {
      const { entry, write } = one;
      const holder = clashes.get(one);
      if (holder === undefined) {
        this.entries.push(entry);
        if (write) this.writes.push(write);
      } else {
        const message = `is taken by another item, "${holder}". Rename one of the two.`;
        const problems = [{ ...entry.source, field: "name", message }];
        this.report.invalid.push({ kind, name: entry.name, problems });
      }
    }
  }
}
