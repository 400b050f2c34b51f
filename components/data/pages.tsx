import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState, LoadingState } from "@/components/ui/query-state";
import type { Page } from "@/lib/domain/paging";

export type PagesQuery<Loaded> = UseInfiniteQueryResult<InfiniteData<Loaded>>;

interface PagesOptions<Loaded> {
  /** The list stays on screen while one with another key loads. */
  keepsPrevious?: boolean;
  refetchInterval?: number | ((pages: Loaded[]) => number | false);
  refetchIntervalInBackground?: boolean;
}

/** A list that the server sends a page at a time. */
export function usePages<Loaded extends Page<unknown>>(
  queryKey: unknown[],
  load: (cursor?: string) => Promise<Loaded>,
  { keepsPrevious = false, refetchInterval: every, refetchIntervalInBackground }: PagesOptions<Loaded> = {},
): PagesQuery<Loaded> {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => load(pageParam || undefined),
    initialPageParam: "",
    getNextPageParam: ({ next_cursor }) => next_cursor,
    placeholderData: (previous) => (keepsPrevious ? previous : undefined),
    staleTime: 0,
    refetchInterval: ({ state }) => (typeof every === "function" ? every(state.data?.pages ?? []) : every),
    refetchIntervalInBackground,
  });
}

interface PagesProps<Entry> {
  query: PagesQuery<Page<Entry>>;
  empty: ReactNode;
  /** For the button. */
  className?: string;
  children: (entries: Entry[]) => ReactNode;
}

export function Pages<Entry>({
  query,
  empty,
  className = "mx-5 my-3",
  children,
}: PagesProps<Entry>): ReactNode {
  if (!query.data) {
    return query.error ? (
      <ErrorState error={query.error} onRetry={() => query.refetch()} />
    ) : (
      <LoadingState />
    );
  }
  const entries = query.data.pages.flatMap(({ data }) => data);
  if (entries.length === 0) return empty;
  return (
    <div>
      {children(entries)}
      {query.hasNextPage && (
        <Button
          className={`${className} print:hidden`}
          busy={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
        >
          Show more
        </Button>
      )}
    </div>
  );
}
