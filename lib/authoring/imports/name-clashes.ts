import { NamesInUse } from "@/lib/domain/names";

/** The name that an item gives up, and the one that it takes. */
export interface NameChange {
  from?: string;
  to?: string;
  /** Whether it can stand beside this other spelling of its name. */
  tolerates(spelling: string): boolean;
}

/**
 * The changes that cannot be made, each with the name in its way. All are made at once, so their order frees no name.
 * An item that is refused keeps its old name, which can refuse another.
 */
export function nameClashes<Change extends NameChange>(
  inUse: readonly string[],
  changes: readonly Change[],
): Map<Change, string> {
  const clashes = new Map<Change, string>();
  let known: number;
  do {
    known = clashes.size;
    const open = changes.filter((change) => !clashes.has(change));
    const names = new NamesInUse(inUse);
    for (const { from } of open) if (from !== undefined) names.release(from);
    for (const change of open) {
      if (change.to === undefined) continue;
      const holder = names.holderOf(change.to);
      if (holder === undefined || (holder !== change.to && change.tolerates(holder))) names.claim(change.to);
      else clashes.set(change, holder);
    }
  } while (clashes.size > known);
  return clashes;
}
