import type { UseQueryResult } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

interface SlowQueryProps<Data> {
  query: UseQueryResult<Data>;
  /** What is going on meanwhile. */
  doing: string;
  children: (data: Data) => ReactNode;
}

/** One part of a page that waits for tests, while the rest can be read. An error replaces earlier results. */
export function SlowQuery<Data>({ query, doing, children }: SlowQueryProps<Data>): ReactNode {
  if (query.error && !query.isFetching) {
    const retry = (
      <Button size="sm" onClick={() => query.refetch()}>
        Try again
      </Button>
    );
    return (
      <Notice tone="danger" actions={retry}>
        {query.error.message}
      </Notice>
    );
  }
  if (query.data !== undefined) return children(query.data);
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      <LoaderCircle aria-hidden className="size-3.5 shrink-0 animate-spin" />
      {doing}
    </p>
  );
}
