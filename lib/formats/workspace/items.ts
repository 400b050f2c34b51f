import type { Item } from "@/lib/domain/snapshot";
import type { Path, PathProblem } from "../syntax/document";

type Named = { name: string };

/** An item read from a file is version 0, and goes by its name unless it has an id. */
export function toItem<Content extends Named>(content: Content, id = content.name): Item<Content> {
  return { id, version: 0, content };
}

/** An id wins over a name. */
export function findItem<Content extends Named>(
  items: readonly Item<Content>[],
  idOrName: string,
): Item<Content> | undefined {
  return items.find(({ id }) => id === idOrName) ?? items.find(({ content }) => content.name === idOrName);
}

/** `values` holds the `field` of each entry of the list at `path`. */
export function findRepeats(values: readonly string[], path: Path, field: string): PathProblem[] {
  const seen = new Set<string>();
  return values.flatMap((value, index) => {
    const repeated = seen.has(value);
    seen.add(value);
    return repeated ? [{ path: [...path, index, field], message: `"${value}" is used twice` }] : [];
  });
}

/** Names come first, since a repeated name also repeats the id made from it. */
export function findDuplicates(items: readonly Item<Named>[], path: Path): PathProblem[] {
  const names = items.map(({ content }) => content.name);
  const ids = items.map(({ id }) => id);
  const repeatedNames = findRepeats(names, path, "name");
  return repeatedNames.length > 0 ? repeatedNames : findRepeats(ids, path, "id");
}
