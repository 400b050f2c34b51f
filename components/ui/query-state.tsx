import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { EmptyState } from "./empty-state";

export function LoadingState(): ReactElement {
  return (
    <div role="status" aria-label="Loading" className="flex w-full animate-pulse flex-col gap-3 p-6">
      {["w-1/4", "w-3/4", "w-2/3", "w-1/2"].map((width) => (
        <div key={width} className={`h-4 rounded bg-line ${width}`} />
      ))}
    </div>
  );
}

interface ErrorStateProps {
  title?: string;
  error: Error;
  onRetry: () => void;
}

export function ErrorState({
  title = "This could not be loaded",
  error,
  onRetry,
}: ErrorStateProps): ReactElement {
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState icon={CircleAlert} title={title} description={error.message}>
        <Button onClick={onRetry}>Try again</Button>
      </EmptyState>
    </div>
  );
}

interface QueryStateProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Data that has loaded stays on screen when a later refetch fails, so that no edit is unmounted. */
export function QueryState<Data>({ query, children }: QueryStateProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={() => query.refetch()} /> : <LoadingState />;
}
