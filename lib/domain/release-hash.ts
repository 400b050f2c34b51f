import { contentHash } from "./content-hash";
import { RELEASED_LISTS, type ReleaseContent } from "./release";

/** Of each item's id and content, and of the models. Order and version numbers play no part. */
export function releaseHash(content: ReleaseContent): string {
  const lists = RELEASED_LISTS.map((list) => content[list].map(({ id, hash }) => `${hash} ${id}`).sort());
  return contentHash({ lists, models: content.models });
}
