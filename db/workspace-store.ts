import { fingerprintedRules } from "@/lib/domain/pair-fingerprint";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { type Database, write } from "./database";
import { readNotice, writeValue } from "./settings-store";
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

export type StoredWorkspace = Omit<ReleaseContent, "models"> & Pick<Workspace, "notice">;

/** The latest version of everything. */
export async function readWorkspace(database: Database): Promise<StoredWorkspace> {
  const [notice, services, behaviors, personas, pair_rules, waivers, scenarios] = await Promise.all([
    readNotice(database),
    serviceStore.list(database),
    behaviorStore.list(database),
    personaStore.list(database),
    pairRuleStore.list(database),
    waiverStore.list(database),
    scenarioStore.list(database),
  ]);
  return { notice, services, behaviors, personas, pair_rules, waivers, scenarios };
}

/** Fills an empty database, with all of a trusted workspace or none of it. Its waivers and known gaps are kept. */
export async function seedWorkspace(database: Database, workspace: Workspace, author: string): Promise<void> {
  await write(database, (transaction) => {
    function create<Content extends Storable>(
      store: VersionStore<Content>,
      items: readonly Item<Content>[],
    ): void {
      for (const { id, content } of items) {
        store.saveWithin(transaction, {
          id,
          content,
          author,
          baseVersion: 0,
          byReviewer: true,
          asStored: true,
        });
      }
    }
    create(serviceStore, workspace.services);
    create(behaviorStore, workspace.behaviors);
    create(personaStore, workspace.personas);
    create(pairRuleStore, fingerprintedRules(workspace));
    create(waiverStore, workspace.waivers);
    create(scenarioStore, workspace.scenarios);
    writeValue(transaction, "notice", workspace.notice);
  });
}
