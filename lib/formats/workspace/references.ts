import { nameKey } from "@/lib/domain/names";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import type { ContentOf } from "../import-result";
import type { Notes } from "../report";
import type { Path, PathProblem } from "../syntax/document";

const NOUNS = { services: "service", personas: "persona", behaviors: "behavior" } as const;
export type Referable = keyof typeof NOUNS;

export interface ReferenceOptions {
  /** What the studio already holds, which the files may refer to. */
  known?: Workspace;
  /** For files that are about to run: an unknown service or tool is an error, where a draft gets a note. */
  strict?: boolean;
}

/** The items that entries can refer to. What is imported goes before what the studio holds. */
export class Directory {
  private readonly byId = new Map<string, Item<ContentOf<Referable>>>();
  private readonly byName = new Map<string, Item<ContentOf<Referable>>>();
  private readonly refused = new Map<string, string>();

  constructor(known?: Workspace) {
    for (const kind of Object.keys(NOUNS))
      for (const item of known?.[kind as Referable] ?? []) this.add(kind, item);
  }

  add(kind: string, item: Item<ContentOf<Referable>>): void {
    const { name, is_archived } = item.content;
    this.byId.set(`${kind}:${item.id}`, item);
    for (const key of [`${kind}=${name}`, `${kind}~${nameKey(name)}`]) {
      if (!is_archived || !this.byName.has(key)) this.byName.set(key, item);
    }
  }

  /** Remembers an invalid item, so that what refers to it can be told the true cause. */
  addRefused(kind: string, name: string, id = name): void {
    this.refused.set(`${kind}:${name}`, id).set(`${kind}:${id}`, id);
  }

  /** An id wins over a name, and a name as it is written over another spelling of it. */
  find<Kind extends Referable>(kind: Kind, reference: string): Item<ContentOf<Kind>> | undefined {
    const found =
      this.byId.get(`${kind}:${reference}`) ??
      this.byName.get(`${kind}=${reference}`) ??
      this.byName.get(`${kind}~${nameKey(reference)}`);
    return found as Item<ContentOf<Kind>> | undefined;
  }

  refusedId(kind: Referable, reference: string): string | undefined {
    return this.refused.get(`${kind}:${reference}`);
  }
}

/** Turns the names in one entry into ids, and gathers what is wrong with them. */
export class References {
  readonly problems: PathProblem[] = [];

  constructor(
    readonly directory: Directory,
    private readonly notes: Notes,
    private readonly mode: { strict: boolean; hasServices: boolean },
  ) {}

  idOf(kind: Referable, reference: string, path: Path): string {
    const item = this.directory.find(kind, reference);
    if (item) return item.id;
    const refusedId = this.directory.refusedId(kind, reference);
    const cause = refusedId ? "has errors of its own" : `is not a ${NOUNS[kind]} in this file`;
    const message = `"${reference}" ${cause}`;
    if (kind !== "services") this.problems.push({ path, message });
    else if (refusedId) this.note(path, message);
    else if (this.mode.hasServices) this.refuseIfStrict(path, message);
    return refusedId ?? reference;
  }

  idsOf(kind: Referable, references: readonly string[], path: Path): string[] {
    return references.map((reference, position) => this.idOf(kind, reference, [...path, position]));
  }

  /** For a name that a draft may hold, but that would run wrongly. */
  refuseIfStrict(path: Path, message: string): void {
    if (this.mode.strict) this.problems.push({ path, message });
    else this.note(path, message);
  }

  private note(path: Path, message: string): void {
    const field = path.filter((step) => typeof step === "string").join(".");
    this.notes.changed(field, `${message}. The name is kept, and has no effect until that is put right.`);
  }
}
