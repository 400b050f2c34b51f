import { contentHash } from "./content-hash";
import { type PinnedModels, RELEASED_LISTS, type ReleasedList } from "./release";

type Hashed = Record<ReleasedList, readonly { id: string; hash: string }[]> & { models: PinnedModels };

/** Of each item's id and content, and of the models. Order and version numbers play no part. */
export function releaseHash(content: Hashed): string {
  const lists = RELEASED_LISTS.map((list) => content[list].map(({ id, hash }) => `${hash} ${id}`).sort());
  return contentHash({ lists, models: content.models });
}
