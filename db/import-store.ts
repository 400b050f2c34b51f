import { inArray, max } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import type { Workspace } from "@/lib/domain/snapshot";
import type { TestSet } from "@/lib/domain/test-set";
import { type ConversationSetup, insertConversation } from "./conversation-store";
import { type Database, write } from "./database";
import { conversations } from "./schema/conversations";
import { versions } from "./schema/versions";
import { importTestsWithin } from "./test-store";
import {
  behaviorStore,
  type Edit,
  pairRuleStore,
  personaStore,
  scenarioStore,
  serviceStore,
  waiverStore,
} from "./version-store";

const STORES = {
  services: serviceStore,
  personas: personaStore,
  behaviors: behaviorStore,
  pair_rules: pairRuleStore,
  scenarios: scenarioStore,
  waivers: waiverStore,
};
type Kind = keyof typeof STORES;

export interface ItemWrite extends Pick<Edit, "id" | "baseVersion" | "note" | "asStored"> {
  kind: Kind;
  content: Workspace[Kind][number]["content"];
}

export type ConversationWrite = Pick<
  ConversationSetup,
  "id" | "title" | "service_id" | "user_model" | "opening" | "script"
>;

interface Import {
  /** Of the workspace that it was planned on. */
  revision: number;
  author: string;
  items: readonly ItemWrite[];
  conversations: readonly ConversationWrite[];
  test_sets: readonly TestSet[];
}

export function workspaceMoved(): StudioError {
  const message =
    "Something was saved in the studio after this preview, so nothing was imported. Check the preview again.";
  return new StudioError("conflict", message);
}

export async function existingConversations(database: Database, ids: string[]): Promise<Set<string>> {
  const rows = database
    .select({ id: conversations.id })
    .from(conversations)
    .where(inArray(conversations.id, ids))
    .all();
  return new Set(rows.map(({ id }) => id));
}

/** All of an import or none of it. Whoever imports does so as an author, never as a reviewer. */
export async function saveImport(
  database: Database,
  { revision, author, ...planned }: Import,
): Promise<void> {
  await write(database, (transaction) => {
    const latest = transaction
      .select({ sequence: max(versions.sequence) })
      .from(versions)
      .get();
    if ((latest?.sequence ?? 0) !== revision) throw workspaceMoved();
    for (const [kind, store] of Object.entries(STORES)) {
      const edits = planned.items.filter((item) => item.kind === kind).map((item) => ({ ...item, author }));
      store.saveAllWithin(transaction, edits);
    }
    for (const set of planned.test_sets) importTestsWithin(transaction, set, author);
    for (const conversation of planned.conversations) {
      const unset = { persona_id: null, pinned: null, origin: null };
      insertConversation(transaction, { ...conversation, ...unset, author, runs_on: "drafts" });
    }
  });
}
