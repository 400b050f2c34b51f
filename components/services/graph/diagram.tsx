import "@xyflow/react/base.css";
import { MarkerType, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { type ReactElement, useDeferredValue, useEffect, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import type { Behavior } from "@/lib/domain/behavior";
import type { State } from "@/lib/domain/graph";
import type { Item } from "@/lib/domain/snapshot";
import { ExitArrow, type ExitEdge, StateBox, type StateNode } from "./diagram-parts";
import { type Drawing, layOut, STATE_SIZE } from "./layout";
import { reachableStates } from "./reachable";
import { behaviorsIn } from "./state-behaviors";

const NODE_TYPES = { state: StateBox };
const EDGE_TYPES = { exit: ExitArrow };
const MARGIN = 16;

/** Fits the whole drawing, arrows and labels included, whenever it or its pane changes size. */
function ViewControls({ width, height }: Pick<Drawing, "width" | "height">): ReactElement {
  const { setViewport, zoomIn, zoomOut } = useReactFlow();
  const panel = useRef<HTMLDivElement>(null);

  function fit(): void {
    const pane = panel.current?.parentElement?.getBoundingClientRect();
    if (!pane?.width) return;
    const zoom = Math.min(1, (pane.width - 2 * MARGIN) / width, (pane.height - 2 * MARGIN) / height);
    setViewport({ zoom, x: (pane.width - width * zoom) / 2, y: (pane.height - height * zoom) / 2 });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: any other edit leaves the user's own zoom alone
  useEffect(() => {
    const observer = new ResizeObserver(fit);
    if (panel.current?.parentElement) observer.observe(panel.current.parentElement);
    return () => observer.disconnect();
  }, [width, height]);

  return (
    <Panel ref={panel} position="bottom-left" className="flex rounded-md border bg-surface">
      <Button size="sm" variant="ghost" onClick={() => zoomIn()}>
        Zoom in
      </Button>
      <Button size="sm" variant="ghost" onClick={() => zoomOut()}>
        Zoom out
      </Button>
      <Button size="sm" variant="ghost" onClick={fit}>
        Fit
      </Button>
    </Panel>
  );
}

interface DiagramProps {
  states: readonly State[];
  behaviors: readonly Item<Behavior>[];
  chosen: number;
  onChoose: (position: number) => void;
}

export function Diagram({ behaviors, chosen, onChoose, ...props }: DiagramProps): ReactElement {
  const states = useDeferredValue(props.states);
  const drawing = useMemo(() => layOut(states), [states]);
  const reachable = reachableStates(states);

  const nodes = states.map(({ name }, position): StateNode => {
    const count = behaviors.length - behaviorsIn(name, behaviors).never.length;
    return {
      id: String(position),
      type: "state",
      position: drawing.corners[position] ?? { x: 0, y: 0 },
      ...STATE_SIZE,
      // Without it, each new node object is measured afresh and the arrows blink.
      measured: STATE_SIZE,
      data: {
        name,
        note: `${count.toLocaleString("en")} ${count === 1 ? "behavior" : "behaviors"} can fire`,
        isFirst: position === 0,
        isChosen: position === chosen,
        isReachable: reachable.has(name),
        choose: () => onChoose(position),
      },
    };
  });

  const edges = drawing.arrows.map((arrow): ExitEdge => {
    const isChosen = arrow.from === chosen;
    const color = isChosen ? "var(--accent)" : "var(--faint)";
    return {
      id: `${arrow.from}-${arrow.to}`,
      type: "exit",
      source: String(arrow.from),
      target: String(arrow.to),
      ariaLabel: `Exit from ${states[arrow.from]?.name} to ${states[arrow.to]?.name}`,
      style: { stroke: color, strokeWidth: isChosen ? 1.5 : 1 },
      markerEnd: {
        type: MarkerType.ArrowClosed,
        color,
        width: 18,
        height: 18,
        markerUnits: "userSpaceOnUse",
      },
      data: { arrow, isChosen },
    };
  });

  return (
    <ReactFlow
      aria-label="Diagram of the context graph"
      className="[--xy-attribution-background-color:transparent] [--xy-background-color:var(--canvas)]"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      minZoom={0.05}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      zoomOnDoubleClick={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
    >
      <ViewControls width={drawing.width} height={drawing.height} />
    </ReactFlow>
  );
}
