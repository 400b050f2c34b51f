import type { ReactElement } from "react";
import { useModelStatus } from "@/components/data/status";
import { TracePanel } from "@/components/trace/trace-panel";
import { ErrorState, LoadingState } from "@/components/ui/query-state";
import type { Trace } from "@/lib/domain/trace";
import type { EmbedderStatus } from "@/lib/models/embedder";
import { useTrace } from "./conversation-data";

const WAITS: Partial<Record<EmbedderStatus["state"], string>> = {
  loading: "Waiting for the embedding model to load…",
  downloading: "Waiting for the embedding model to download. This happens once.",
};

interface TurnTraceProps {
  id: string;
  number: number;
  /** Set while this turn is running. */
  live: Partial<Trace> | undefined;
}

export function TurnTrace({ id, number, live }: TurnTraceProps): ReactElement {
  const saved = useTrace(id, number, live === undefined);
  const embedder = useModelStatus().data?.embedder;
  const trace = live ?? saved.data;
  if (trace) {
    return (
      <TracePanel
        number={trace.turn ?? number}
        trace={trace}
        waitingFor={embedder && WAITS[embedder.state]}
      />
    );
  }
  return saved.error ? <ErrorState error={saved.error} onRetry={() => saved.refetch()} /> : <LoadingState />;
}
