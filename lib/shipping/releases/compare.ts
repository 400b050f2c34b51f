import { getRelease } from "@/db/release-store";
import type { ReleaseContent } from "@/lib/domain/release";
import { type Draft, differences, NOTHING_LIVE } from "@/lib/workspace/drafts";
import type { Stores } from "@/lib/workspace/stores";
import { coverageLost, type LostCoverage } from "./coverage";

type Removal<One> = One extends Draft
  ? Omit<One, "before" | "after"> & { before: One["after"]; after: null }
  : never;

export interface Comparison {
  /** `before` is null for an item that is added, and `after` for one that is removed. */
  items: (Draft | Removal<Draft>)[];
  coverage_lost: LostCoverage[];
}

export function compare(from: ReleaseContent, to: ReleaseContent): Comparison {
  const removed = differences(to, from)
    .filter(({ before }) => before === null)
    .map((draft) => ({ ...draft, before: draft.after, after: null }) as Removal<Draft>);
  return { items: [...removed, ...differences(from, to)], coverage_lost: coverageLost(from, to) };
}

/** Release 0 is the empty workspace. */
export async function compareReleases({ database }: Stores, from: number, to: number): Promise<Comparison> {
  const read = async (number: number): Promise<ReleaseContent> =>
    number === 0 ? NOTHING_LIVE : getRelease(database, number);
  return compare(await read(from), await read(to));
}
