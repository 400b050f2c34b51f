import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import type { TurnPage } from "./turn-pages";

interface TurnPagerProps {
  pages: readonly TurnPage[];
  page: TurnPage;
  /** The page that is shown is the one with the selected turn. */
  onSelect: (turn: number) => void;
}

export function TurnPager({ pages, page, onSelect }: TurnPagerProps): ReactNode {
  if (pages.length < 2) return null;
  const options = pages.map(({ first, last }) => ({
    value: String(last),
    label: first === last ? `Turn ${last}` : `Turns ${first} to ${last}`,
  }));
  return (
    <nav aria-label="Turns" className="flex shrink-0 items-center justify-center gap-1 border-b px-3 py-1">
      <Button size="sm" variant="ghost" disabled={page === pages[0]} onClick={() => onSelect(page.first - 1)}>
        Earlier
      </Button>
      <Select
        aria-label="Turns shown"
        className="w-44"
        value={String(page.last)}
        options={options}
        onChange={(last) => onSelect(Number(last))}
      />
      <Button
        size="sm"
        variant="ghost"
        disabled={page === pages.at(-1)}
        onClick={() => onSelect(page.last + 1)}
      >
        Later
      </Button>
    </nav>
  );
}
