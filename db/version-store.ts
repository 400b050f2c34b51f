import { and, desc, eq, inArray, max, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { behaviorSchema } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import { hasControlCharacter, NamesInUse } from "@/lib/domain/names";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import type { Version } from "@/lib/domain/snapshot";
import { waiverSchema } from "@/lib/domain/waiver";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { guardKnownGap, guardWaiver, type SaveRules } from "./reviewer-only";
import { versions } from "./schema/versions";

export interface Edit {
  id: string;
  /** Parsed with the schema of its kind before it is stored. */
  content: unknown;
  /** The version that the edit was made on, or 0 for a new item. */
  baseVersion: number;
  author: string;
  note?: string;
  /** The author may review. Without it, a known gap and a reviewer-only waiver are refused. */
  byReviewer?: boolean;
  /** It comes from a stored workspace, whose names need only differ exactly, as they once did. */
  asStored?: boolean;
}

type Row = typeof versions.$inferSelect;

export interface Storable {
  name?: string;
  is_archived: boolean;
}

function nameInUse({ name, is_archived }: Storable): string | undefined {
  return is_archived ? undefined : name;
}

function fieldError(field: string, message: string): z.ZodError {
  return new z.ZodRealError([{ code: "custom", path: [field], message }]);
}

/** The immutable, numbered versions of one kind of item. */
export class VersionStore<Content extends Storable> {
  /** By id. Parsing is most of the time that a list takes, and every save is followed by one. */
  private readonly lastListed = perObject(() => new Map<string, Version<Content>>());

  constructor(
    private readonly kind: string,
    private readonly schema: z.ZodType<Content>,
    private readonly rules: SaveRules<Content> = {},
  ) {}

  /** The latest version of every item, archived ones too, in the order of creation. */
  async list(database: Database): Promise<Version<Content>[]> {
    return this.listWithin(database);
  }

  listWithin(database: Database | Transaction): Version<Content>[] {
    const latest = this.latestSequences(database);
    const rows = database.select().from(versions).where(inArray(versions.sequence, latest)).all();
    const firstSaved = this.creationOrder(database);
    const position = ({ id }: Row): number => firstSaved.get(id) ?? 0;
    const known = this.lastListed(database);
    const list = rows
      .sort((a, b) => position(a) - position(b))
      .map((row) => this.parse(row, known.get(row.id)));
    for (const version of list) known.set(version.id, version);
    return list;
  }

  /** Newest first. */
  async history(database: Database, id: string): Promise<Version<Content>[]> {
    const rows = this.newestFirst(database, id).all();
    if (rows.length === 0) throw this.missing(id);
    return rows.map((row) => this.parse(row));
  }

  async get(database: Database, id: string): Promise<Version<Content>> {
    return this.getWithin(database, id);
  }

  getWithin(database: Database | Transaction, id: string): Version<Content> {
    const row = this.newestFirst(database, id).limit(1).get();
    if (!row) throw this.missing(id);
    return this.parse(row);
  }

  /** Exactly these versions, in this order. */
  pinned(
    database: Database | Transaction,
    wanted: readonly { id: string; version: number }[],
  ): Version<Content>[] {
    const query = database
      .select()
      .from(versions)
      .where(
        and(
          eq(versions.kind, this.kind),
          eq(versions.id, sql.placeholder("id")),
          eq(versions.version, sql.placeholder("version")),
        ),
      )
      .prepare();
    return wanted.map(({ id, version }) => {
      const row = query.get({ id, version });
      if (!row) throw new StudioError("not_found", `The ${this.noun} "${id}" has no version ${version}.`);
      return this.parse(row);
    });
  }

  /** Adds a version, unless nothing changed. Throws a conflict if the item has moved past `baseVersion`. */
  async save(database: Database, edit: Edit): Promise<Version<Content>> {
    return write(database, (transaction) => this.saveWithin(transaction, edit));
  }

  /** As `save`, for all of these edits or none. */
  async saveAll(database: Database, edits: readonly Edit[]): Promise<Version<Content>[]> {
    return write(database, (transaction) => this.saveAllWithin(transaction, edits));
  }

  /**
   * Reads the names in use once: asking for each edit would take time by the square of their number.
   * An edit can take a name that any other gives up.
   */
  saveAllWithin(transaction: Transaction, edits: readonly Edit[]): Version<Content>[] {
    if (edits.length === 0) return [];
    const names = new NamesInUse(this.namesInUse(transaction));
    const claims = new Map<Edit, string>();
    const saved = edits.map((edit) =>
      this.append(transaction, edit, (name, before) => {
        if (before !== undefined) names.release(before);
        if (name !== undefined) claims.set(edit, name);
      }),
    );
    for (const [{ asStored }, name] of claims) {
      const holder = names.holderOf(name, asStored);
      if (holder !== undefined) {
        throw new StudioError("conflict", `Another ${this.noun} is named "${holder}", so nothing was saved.`);
      }
      names.claim(name);
    }
    return saved;
  }

  /** As `save`, for a store function that writes several items in one transaction. */
  saveWithin(transaction: Transaction, edit: Edit): Version<Content> {
    return this.append(transaction, edit, (name, before) => {
      if (name === undefined) return;
      const names = new NamesInUse(this.namesInUse(transaction));
      if (before !== undefined) names.release(before);
      const holder = names.holderOf(name, edit.asStored);
      if (holder === undefined) return;
      const spelling = holder === name ? "" : `, written "${holder}"`;
      throw fieldError(
        "name",
        `Another ${this.noun} already has this name${spelling}. Choose a different one.`,
      );
    });
  }

  private append(
    transaction: Transaction,
    edit: Edit,
    changeName: (name: string | undefined, before: string | undefined) => void,
  ): Version<Content> {
    const { id, author, baseVersion, note = "", byReviewer = false } = edit;
    const content = this.schema.parse(edit.content);
    const hash = contentHash(content);
    const row = this.newestFirst(transaction, id).limit(1).get();
    if (!row && baseVersion > 0) throw this.missing(id);
    const latest = row && this.parse(row);
    if (latest && contentHash(latest.content) === hash) return latest;
    if (latest && latest.version !== baseVersion) {
      const message = `This ${this.noun} was saved as version ${latest.version} after you opened it.`;
      throw new StudioError("conflict", message);
    }

    this.rules.guard?.({ id, before: latest?.content, after: content, byReviewer }, transaction);
    if (!latest && !edit.asStored && hasControlCharacter(id)) {
      throw fieldError("id", "cannot hold a line break, a tab or another control character");
    }
    const [name, nameBefore] = [nameInUse(content), latest && nameInUse(latest.content)];
    if (name !== nameBefore) changeName(name, nameBefore);

    const version = baseVersion + 1;
    const saved = { id, version, content, hash, author, note, created_at: new Date().toISOString() };
    transaction
      .insert(versions)
      .values({ ...saved, kind: this.kind })
      .run();
    appendAudit(transaction, {
      actor: author,
      action: latest ? "updated" : "created",
      subject_kind: this.kind,
      subject_id: id,
      before: latest ? { version: latest.version, hash: latest.hash } : null,
      after: { version, hash },
    });
    return saved;
  }

  private get noun(): string {
    return this.kind.replace("_", " ");
  }

  /** Files, traces and labels refer to items by name, so those in use must differ. */
  private namesInUse(transaction: Transaction): string[] {
    return transaction
      .select({ name: sql<string | null>`${versions.content} ->> 'name'` })
      .from(versions)
      .where(
        and(
          inArray(versions.sequence, this.latestSequences(transaction)),
          sql`not ${versions.content} ->> 'is_archived'`,
        ),
      )
      .all()
      .flatMap(({ name }) => name ?? []);
  }

  private latestSequences(database: Database | Transaction): SQLWrapper {
    return database
      .select({ sequence: max(versions.sequence) })
      .from(versions)
      .where(eq(versions.kind, this.kind))
      .groupBy(versions.id);
  }

  private creationOrder(database: Database | Transaction): Map<string, number> {
    const firstVersions = database
      .select({ id: versions.id, sequence: versions.sequence })
      .from(versions)
      .where(and(eq(versions.kind, this.kind), eq(versions.version, 1)))
      .all();
    return new Map(firstVersions.map(({ id, sequence }) => [id, sequence]));
  }

  private newestFirst(database: Database | Transaction, id: string): RowQuery {
    return database
      .select()
      .from(versions)
      .where(and(eq(versions.kind, this.kind), eq(versions.id, id)))
      .orderBy(desc(versions.version));
  }

  /** Parsing fills in any field that did not exist when the version was saved. */
  private parse(
    { id, version, hash, author, note, created_at, content }: Row,
    known?: Version<Content>,
  ): Version<Content> {
    const parsed = known?.hash === hash ? known.content : this.schema.parse(content);
    return { id, version, hash, author, note, created_at, content: parsed };
  }

  private missing(id: string): StudioError {
    return new StudioError("not_found", `There is no ${this.noun} with the id "${id}".`);
  }
}

interface RowQuery {
  all(): Row[];
  limit(count: number): { get(): Row | undefined };
}

export const behaviorStore = new VersionStore("behavior", behaviorSchema);
export const serviceStore = new VersionStore("service", serviceSchema);
export const personaStore = new VersionStore("persona", personaSchema);
export const pairRuleStore = new VersionStore("pair_rule", pairRuleSchema);
export const scenarioStore = new VersionStore("scenario", scenarioSchema, { guard: guardKnownGap });
export const waiverStore = new VersionStore("waiver", waiverSchema, { guard: guardWaiver });

/** Grows with every saved version, so it tells whether a cached workspace is still current. */
export async function workspaceRevision(database: Database): Promise<number> {
  return (
    database
      .select({ sequence: max(versions.sequence) })
      .from(versions)
      .get()?.sequence ?? 0
  );
}
