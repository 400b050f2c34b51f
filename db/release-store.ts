import { and, desc, eq, getTableColumns, max, sql } from "drizzle-orm";
import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import type {
  Release,
  ReleasedList,
  ReleaseInfo,
  TakenBack,
  TakenOut,
  Withdrawn,
} from "@/lib/domain/release";
import type { Database, Transaction } from "./database";
import { carriedRollbacks, releases, withdrawals } from "./schema/releases";
import { rollouts } from "./schema/rollouts";
import { versions } from "./schema/versions";
import {
  behaviorStore,
  pairRuleStore,
  personaStore,
  type Storable,
  scenarioStore,
  serviceStore,
  type VersionStore,
  waiverStore,
} from "./version-store";

export const RELEASED_STORES: Record<ReleasedList, VersionStore<Storable>> = {
  services: serviceStore,
  behaviors: behaviorStore,
  pair_rules: pairRuleStore,
  scenarios: scenarioStore,
  personas: personaStore,
  waivers: waiverStore,
};

export function liveNumberWithin(database: Database | Transaction): number {
  return (
    database
      .select({ number: max(releases.number) })
      .from(releases)
      .get()?.number ?? 0
  );
}

/** 0 before the first release. */
export async function liveNumber(database: Database): Promise<number> {
  return liveNumberWithin(database);
}

export async function getRelease(database: Database, number: number): Promise<Release> {
  const row = database.select().from(releases).where(eq(releases.number, number)).get();
  if (!row) throw new StudioError("not_found", `There is no release ${number}.`);
  const { manifest, ...info } = row;
  return {
    ...info,
    services: serviceStore.pinned(database, manifest.services),
    behaviors: behaviorStore.pinned(database, manifest.behaviors),
    pair_rules: pairRuleStore.pinned(database, manifest.pair_rules),
    scenarios: scenarioStore.pinned(database, manifest.scenarios),
    personas: personaStore.pinned(database, manifest.personas),
    waivers: waiverStore.pinned(database, manifest.waivers),
  };
}

/** A new object each time. `studio.live()` keeps one, so that the engine's caches hold. */
export async function liveRelease(database: Database): Promise<Release | undefined> {
  const number = liveNumberWithin(database);
  return number === 0 ? undefined : getRelease(database, number);
}

/** Newest first. */
export async function listReleases(database: Database): Promise<ReleaseInfo[]> {
  const { manifest: _manifest, ...columns } = getTableColumns(releases);
  return database.select(columns).from(releases).orderBy(desc(releases.number)).all();
}

export async function listWithdrawals(database: Database): Promise<TakenOut<Behavior>[]> {
  const rows = database.select().from(withdrawals).all();
  return rows.map((row) => ({ ...row, kind: "behaviors", content: behaviorSchema.parse(row.content) }));
}

/** Every version that a reviewer has ever withdrawn. */
export async function withdrawnVersions(database: Database): Promise<Withdrawn[]> {
  const all = await listWithdrawals(database);
  return all.map(({ id, version, hash, content: { name } }) => ({ id, name, version, hash }));
}

/**
 * What was live just before each release with this exception, on either side of a rollout, and not after it. That
 * includes releases that a restore has undone.
 */
async function takenBackBy(database: Database, cause: TakenBack["cause"]): Promise<TakenBack[]> {
  const returns = database.all<{ number: number; at: string; reviewer: string; reason: string }>(sql`
    select number, created_at as at, entry.value ->> 'by' as reviewer, entry.value ->> 'reason' as reason
    from ${releases}, json_each(exceptions) as entry where entry.value ->> 'kind' = ${cause}`);
  const found: TakenBack[] = [];
  for (const { number, ...signed } of returns) {
    const wasOpen = and(eq(rollouts.newer, number - 1), eq(rollouts.state, "ended"));
    const ended = database.select().from(rollouts).where(wasOpen).get();
    const sides = [await getRelease(database, number - 1)];
    if (ended) sides.push(await getRelease(database, ended.older));
    const after = await getRelease(database, number);
    for (const kind of ["services", "behaviors", "pair_rules", "scenarios", "personas"] as const) {
      const staying = new Set(after[kind].map(({ id, hash }) => `${hash} ${id}`));
      const before = new Map<string, Release[typeof kind][number]>();
      for (const side of sides) for (const one of side[kind]) before.set(`${one.hash} ${one.id}`, one);
      for (const { id, version, hash, content } of before.values()) {
        if (!staying.has(`${hash} ${id}`)) found.push({ kind, id, version, hash, content, cause, ...signed });
      }
    }
  }
  const carried = database.select().from(carriedRollbacks).where(eq(carriedRollbacks.cause, cause)).all();
  return [...found, ...carried];
}

export function listRolledBack(database: Database): Promise<TakenBack[]> {
  return takenBackBy(database, "rollback");
}

/** By rollbacks, and by the ends of rollouts. */
export async function listTakenBack(database: Database): Promise<TakenBack[]> {
  return [...(await listRolledBack(database)), ...(await takenBackBy(database, "rollout_ended"))];
}

/** Which version of the behavior each release holds, newest release first. */
export async function releasesHolding(
  database: Database,
  behaviorId: string,
): Promise<{ release: number; at: string; version: number; hash: string }[]> {
  return database.all(sql`
    select number as release, releases.created_at as at, item.version, item.hash
    from ${releases} cross join json_each(manifest, '$.behaviors') as entry cross join ${versions} as item
    where entry.value ->> 'id' = ${behaviorId}
      and item.kind = 'behavior' and item.id = ${behaviorId} and item.version = entry.value ->> 'version'
    order by number desc`);
}
