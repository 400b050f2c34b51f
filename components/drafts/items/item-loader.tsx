import { SearchX } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { newId } from "@/components/data/workspace";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { Item } from "@/lib/domain/snapshot";

interface ItemLoaderProps<Content> {
  noun: "service" | "persona" | "scenario";
  items: readonly Item<Content>[];
  /** Without one, the item is new and starts as `blank`. */
  id?: string;
  blank: Content;
  children: (item: Item<Content>) => ReactNode;
}

/** Finds the item that a page is about, or says that there is none. */
export function ItemLoader<Content>({
  noun,
  items,
  id,
  blank,
  children,
}: ItemLoaderProps<Content>): ReactNode {
  const [fresh] = useState(() => ({ id: newId(), version: 0, content: blank }));
  const item = id === undefined ? fresh : items.find((candidate) => candidate.id === id);
  return item ? children(item) : <Missing noun={noun} />;
}

function Missing({ noun }: { noun: string }): ReactElement {
  return (
    <EmptyState
      icon={SearchX}
      title={`There is no such ${noun}`}
      description="The link may be mistyped, or from another workspace."
    >
      <ButtonLink href={noun === "scenario" ? "/tests" : `/${noun}s`}>See all {noun}s</ButtonLink>
    </EmptyState>
  );
}
