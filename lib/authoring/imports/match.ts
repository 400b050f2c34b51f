import type { Storable } from "@/db/version-store";
import { contentHash } from "@/lib/domain/content-hash";
import { hasControlCharacter, nameKey } from "@/lib/domain/names";
import type { Item } from "@/lib/domain/snapshot";

/** Where an imported item goes. */
export interface Place<Content> {
  id: string;
  /** What the studio holds there. */
  stored?: Item<Content>;
}

/** As the last part of an address, each would open another page. */
const UNUSABLE_IDS = ["new", "runs", ".", ".."];

/** Takes the wanted id if it is free, and otherwise one that is made from it. */
export function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  while (taken.has(id) || UNUSABLE_IDS.includes(id) || hasControlCharacter(id))
    id = contentHash({ id }).slice(0, 16);
  taken.add(id);
  return id;
}

/**
 * Finds each imported item's counterpart, by the imported id. An id that the file gave goes first, then the name.
 * An archived item has given up its name, and nothing is the counterpart of two.
 */
export function placeItems<Content extends Storable>(
  imported: readonly Item<Content>[],
  stored: readonly Item<Content>[],
  nameOf: (content: Content) => string,
): Map<string, Place<Content>> {
  const nameInUse = ({ content }: Item<Content>): string | undefined =>
    content.is_archived ? undefined : nameOf(content);
  const places = new Map<string, Place<Content>>();
  const claimed = new Set<string>();

  function matchBy(keyOf: (item: Item<Content>) => string | undefined, items = imported): void {
    const byKey = new Map(stored.map((item) => [keyOf(item), item]));
    byKey.delete(undefined);
    for (const item of items) {
      const match = byKey.get(keyOf(item));
      if (!match || places.has(item.id) || claimed.has(match.id)) continue;
      claimed.add(match.id);
      places.set(item.id, { id: match.id, stored: match });
    }
  }
  const withOwnId = imported.filter((item) => item.id !== nameInUse(item));
  matchBy(({ id }) => id, withOwnId);
  matchBy(nameInUse);
  matchBy((item) => (item.content.is_archived ? undefined : nameKey(nameOf(item.content))));
  matchBy(({ id }) => id);

  const taken = new Set(stored.map(({ id }) => id));
  for (const { id } of imported) if (!places.has(id)) places.set(id, { id: claimId(id, taken) });
  return places;
}
