import { desc, eq, getTableColumns, max } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import type { Release, ReleaseInfo } from "@/lib/domain/release";
import type { Database, Transaction } from "./database";
import { releases } from "./schema/releases";
import {
  behaviorStore,
  pairRuleStore,
  personaStore,
  scenarioStore,
  serviceStore,
  waiverStore,
} from "./version-store";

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
