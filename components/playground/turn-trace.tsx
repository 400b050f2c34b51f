import type { ReactElement } from "react";
import { useModelStatus } from "@/components/data/status";
import { useWorkspace } from "@/components/data/workspace";
import { TracePanel } from "@/components/trace/trace-panel";
import { RescoredAnswer } from "@/components/trace/why-not";
import { ErrorState, LoadingState, QueryState } from "@/components/ui/query-state";
import type { Trace } from "@/lib/domain/trace";
import type { EmbedderStatus } from "@/lib/models/embedder";
import { usePlacement, useTrace } from "./conversation-data";

const WAITS: Partial<Record<EmbedderStatus["state"], string>> = {
  loading: "Waiting for the embedding model to load…",
  downloading: "Waiting for the embedding model to download. This happens once.",
};

function Rescored({
  id,
  number,
  behaviorId,
}: {
  id: string;
  number: number;
  behaviorId: string;
}): ReactElement {
  const placement = usePlacement(id, number, behaviorId);
  return <QueryState query={placement}>{(found) => <RescoredAnswer placement={found} />}</QueryState>;
}

interface TurnTraceProps {
  id: string;
  number: number;
  /** Set while this turn is running. */
  live: Partial<Trace> | undefined;
}

export function TurnTrace({ id, number, live }: TurnTraceProps): ReactElement {
  const saved = useTrace(id, number, live === undefined);
  const embedder = useModelStatus().data?.embedder;
  const behaviors = useWorkspace().data?.behaviors ?? [];
  const others = {
    behaviors: behaviors
      .filter(({ content }) => !content.is_archived)
      .map((item) => ({ id: item.id, name: item.content.name })),
    answer: (behaviorId: string): ReactElement => (
      <Rescored id={id} number={number} behaviorId={behaviorId} />
    ),
  };
  const trace = live ?? saved.data;
  if (trace) {
    return (
      <TracePanel
        number={trace.turn ?? number}
        trace={trace}
        others={live ? undefined : others}
        waitingFor={embedder && WAITS[embedder.state]}
      />
    );
  }
  return saved.error ? <ErrorState error={saved.error} onRetry={() => saved.refetch()} /> : <LoadingState />;
}
