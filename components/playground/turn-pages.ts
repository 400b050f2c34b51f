const TURNS_PER_PAGE = 50;

export interface TurnPage {
  first: number;
  last: number;
}

/** Oldest first. They are counted from the end, so that the latest turn always has a full page behind it. */
export function pagesOf(turnCount: number): TurnPage[] {
  const pages: TurnPage[] = [];
  for (let last = turnCount; last > 0; last -= TURNS_PER_PAGE) {
    pages.unshift({ first: Math.max(1, last - TURNS_PER_PAGE + 1), last });
  }
  return pages;
}
