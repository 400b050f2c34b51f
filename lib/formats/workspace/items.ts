import type { Item } from "@/lib/domain/snapshot";

type Named = { name: string };

/** An item read from a file is version 0, and goes by its name unless it has an id. */
export function toItem<Content extends Named>(content: Content, id = content.name): Item<Content> {
  return { id, version: 0, content };
}
