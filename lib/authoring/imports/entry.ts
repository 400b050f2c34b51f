import type { Script } from "@/lib/domain/script";
import type { TestSet } from "@/lib/domain/test-set";
import type { Location } from "@/lib/formats/file-problem";
import type { ContentOf, ItemKind } from "@/lib/formats/import-result";
import type { Choice } from "./settings";

export type EntryKind = ItemKind | "test_sets" | "conversations";

/** One valid item of an import, set against what the studio holds. */
export interface Entry {
  /** The same from one preview of the same files to the next. */
  key: string;
  kind: EntryKind;
  /** In the studio. */
  id: string;
  name: string;
  source: Location;
  status: "new" | "changed" | "unchanged";
  /** Null unless it is a changed item. */
  before: ContentOf<ItemKind> | null;
  /** Null if it is unchanged. Of a test set, the rows that are new or labelled otherwise. */
  after: ContentOf<ItemKind> | Script | TestSet | null;
  /** Of what the studio holds, or 0. A choice holds only for the version that it was made on. */
  version: number;
  /** Each way in which updating from the file would protect users less. */
  weakens: string[];
  /** Null until the author has chosen, and for an entry that is not changed. */
  choice: Choice | null;
  /** What it is called if both are kept. Null for what has no name of its own. */
  copy_name: string | null;
  /** Whether confirming saves anything for it. */
  is_written: boolean;
}

export function isUndecided({ status, choice }: Entry): boolean {
  return status === "changed" && choice === null;
}
