import { and, eq } from "drizzle-orm";
import { caseKeys } from "@/lib/domain/case-keys";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import {
  RELEASED_LISTS,
  type ReleaseContent,
  type ReleasedList,
  type ReleaseException,
  type ReleaseInfo,
} from "@/lib/domain/release";
import { releaseHash } from "@/lib/domain/release-hash";
import { isSafetyCase } from "@/lib/domain/scenario";
import { reviewersWithin } from "./account-store";
import { appendAudit } from "./audit-store";
import { reviseOpenChange } from "./change-store";
import { type Database, type Transaction, write } from "./database";
import { isAloneWithin } from "./lone-admin";
import { announce } from "./outbox-store";
import { liveNumberWithin, RELEASED_STORES } from "./release-store";
import { type Difference, type NewRollout, openRolloutWithin, startRollout, takeStep } from "./rollout-store";
import { changeEntries, keptCases } from "./schema/changes";
import { type Manifest, passedCases, releases, withdrawals } from "./schema/releases";
import { behaviorStore } from "./version-store";

export interface Shipment {
  number: number;
  /** As it was when the gate read its verdicts. */
  revision: number;
  items: readonly ItemKey[];
  /** Nothing of the change is left waiting. */
  completes: boolean;
}

type Recorded = Pick<ReleaseInfo, "exceptions" | "approvals" | "evidence"> & { content: ReleaseContent };

/** What the gate decided, and what that decision rests on. */
export interface Publication extends Recorded, Pick<ReleaseInfo, "author" | "note" | "engine"> {
  /** The release that was live, or 0. */
  base: number;
  /** Versions that must still be their items' latest. */
  latest: readonly { list: ReleasedList; id: string; version: number }[];
  shipment: Shipment | null;
  /** Without it, the release goes to everyone, and an open rollout ends. */
  rollout?:
    | { starts: NewRollout }
    /** The release is its newer side from now on. `older` replaces the other, which otherwise stays. */
    | { continues: Difference; older?: Pick<Recorded, "content" | "exceptions"> };
}

function moved(what: string): StudioError {
  return new StudioError(
    "conflict",
    `${what} while this was being checked. Nothing was published. Try again.`,
  );
}

function expectUnmoved(transaction: Transaction, { base, latest, exceptions, approvals }: Publication): void {
  const needsRollout = exceptions.some(({ kind }) => kind === "rollout_side" || kind === "rollout_ended");
  if (needsRollout && !openRolloutWithin(transaction)) throw moved("The rollout was completed");
  if (liveNumberWithin(transaction) !== base) throw moved("Another release went live");
  for (const { list, id, version } of latest) {
    if (RELEASED_STORES[list].getWithin(transaction, id).version !== version)
      throw moved(`"${id}" was edited`);
  }
  const reviewers = reviewersWithin(transaction);
  const gone = approvals.find(({ reviewer }) => !reviewers.has(reviewer));
  if (gone) throw moved(`${gone.reviewer} stopped being a reviewer`);
  if (exceptions.some(({ kind }) => kind === "self_approval") && !isAloneWithin(transaction)) {
    throw moved("A second account was created");
  }
}

function ship(
  transaction: Transaction,
  { number, revision, items, completes }: Shipment,
  release: number,
): void {
  const before = reviseOpenChange(transaction, number, completes ? { state: "published" } : {});
  if (before.revision !== revision) throw moved("The change or one of its verdicts was altered");
  for (const { kind, id } of items) {
    const entry = and(
      eq(changeEntries.change, number),
      eq(changeEntries.kind, kind),
      eq(changeEntries.id, id),
    );
    transaction.update(changeEntries).set({ released_in: release }).where(entry).run();
  }
}

/** A tie ends when either side ships with the case out of the suite, which takes a reviewer. The rest stay. */
function untieCases(transaction: Transaction, { items }: Shipment, { scenarios }: ReleaseContent): void {
  const shipped = new Set(items.map(keyOf));
  const suite = new Set(scenarios.filter(({ content }) => isSafetyCase(content)).map(({ id }) => id));
  for (const { scenario_id, kind, id } of transaction.select().from(keptCases).all()) {
    const ships =
      shipped.has(keyOf({ kind, id })) || shipped.has(keyOf({ kind: "scenarios", id: scenario_id }));
    if (!ships || suite.has(scenario_id)) continue;
    const tie = and(eq(keptCases.scenario_id, scenario_id), eq(keptCases.kind, kind), eq(keptCases.id, id));
    transaction.delete(keptCases).where(tie).run();
  }
}

function rememberPasses(transaction: Transaction, { scenarios }: ReleaseContent): void {
  for (const { id, content } of scenarios) {
    if (!content.is_safety || content.known_gap !== "" || content.is_archived) continue;
    const rows = caseKeys(id, content).map((key) => ({ key }));
    transaction.insert(passedCases).values(rows).onConflictDoNothing().run();
  }
}

function recordWithdrawal(
  transaction: Transaction,
  { behavior, by, reason }: Extract<ReleaseException, { kind: "withdrawal" }>,
  release: number,
): void {
  const { id, version, hash } = behavior;
  for (const { content } of behaviorStore.pinned(transaction, [behavior])) {
    const row = { id, hash, version, content, reviewer: by, reason };
    transaction.insert(withdrawals).values(row).onConflictDoNothing().run();
  }
  appendAudit(transaction, {
    actor: by,
    action: "withdrawn",
    subject_kind: "behavior",
    subject_id: id,
    before: null,
    after: { release, version, hash, reason },
  });
}

function manifestOf(content: ReleaseContent): Manifest {
  const lists = RELEASED_LISTS.map((list) => [
    list,
    content[list].map(({ id, version }) => ({ id, version })),
  ]);
  return Object.fromEntries(lists);
}

function addRelease(transaction: Transaction, publication: Publication, share: number): number {
  const { content, base, shipment, author, note, exceptions, approvals, evidence, engine } = publication;
  const record = {
    hash: releaseHash(content),
    note,
    models: content.models,
    engine,
    exceptions,
    approvals,
    evidence,
  };
  const change = shipment?.number ?? null;
  const previous = transaction
    .select({ number: releases.number, hash: releases.hash })
    .from(releases)
    .where(eq(releases.number, base))
    .get();
  const { number } = transaction
    .insert(releases)
    .values({
      ...record,
      change,
      author,
      created_at: new Date().toISOString(),
      manifest: manifestOf(content),
    })
    .returning({ number: releases.number })
    .get();
  if (shipment) {
    ship(transaction, shipment, number);
    untieCases(transaction, shipment, content);
  }
  rememberPasses(transaction, content);
  for (const exception of exceptions) {
    if (exception.kind === "withdrawal") recordWithdrawal(transaction, exception, number);
  }
  appendAudit(transaction, {
    actor: author,
    action: "published",
    subject_kind: "release",
    subject_id: String(number),
    before: previous ?? null,
    after: { number, change, ...record },
  });
  announce(transaction, "release.published", {
    release: number,
    hash: record.hash,
    change,
    author,
    exceptions: exceptions.map(({ kind }) => kind),
    share,
  });
  return number;
}

/** For the gate alone. Throws a conflict, and writes nothing, if what the decision rests on has moved. */
export async function createRelease(database: Database, publication: Publication): Promise<number> {
  const { rollout, base, author: by, note, exceptions } = publication;
  const reason = exceptions[0]?.reason ?? "";
  return write(database, (transaction) => {
    expectUnmoved(transaction, publication);
    if (rollout && "starts" in rollout) {
      const newer = addRelease(transaction, publication, rollout.starts.share);
      startRollout(transaction, { ...rollout.starts, older: base, newer, note }, by);
      return newer;
    }
    const open = openRolloutWithin(transaction);
    if (open && rollout) {
      // The older side goes first, so that the newer is still the highest.
      const side = rollout.older && { ...publication, ...rollout.older, base: open.older };
      const older = side ? addRelease(transaction, side, 100 - open.share) : open.older;
      const newer = addRelease(transaction, publication, open.share);
      takeStep(
        transaction,
        open,
        { action: "withdrawn", by, reason },
        { ...rollout.continues, older, newer },
      );
      return newer;
    }
    const number = addRelease(transaction, publication, 100);
    if (open) takeStep(transaction, open, { action: "ended", by, reason }, { state: "ended" });
    return number;
  });
}
