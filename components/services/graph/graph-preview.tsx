import { Workflow } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactElement } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadingState } from "@/components/ui/query-state";
import type { TabProps } from "../section-props";
import { useChosenState } from "./use-chosen-state";

const Diagram = dynamic(async () => (await import("./diagram")).Diagram, {
  ssr: false,
  loading: LoadingState,
});

export function GraphPreview({ draft, behaviors }: TabProps): ReactElement {
  const { states } = draft.content.graph;
  const [chosen, choose] = useChosenState(states.length);
  return (
    <div className="absolute inset-0 flex">
      {states.length === 0 ? (
        <EmptyState
          icon={Workflow}
          title="No states yet"
          description="Add one, and the diagram takes shape here."
        />
      ) : (
        <Diagram states={states} behaviors={behaviors} chosen={chosen} onChoose={choose} />
      )}
    </div>
  );
}
