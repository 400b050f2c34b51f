import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
} from "@xyflow/react";
import { curveBasis, line } from "d3-shape";
import type { ReactElement, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { type Arrow, LABEL_SIZE } from "./layout";

export type StateNode = Node<{
  name: string;
  note: string;
  isFirst: boolean;
  isChosen: boolean;
  isReachable: boolean;
  choose: () => void;
}>;

export function StateBox({ data }: NodeProps<StateNode>): ReactElement {
  return (
    <>
      <Handle type="target" position={Position.Top} className="invisible" />
      <button
        type="button"
        aria-pressed={data.isChosen}
        title={data.name}
        onClick={data.choose}
        className={cn(
          "pointer-events-auto flex size-full flex-col justify-center rounded-lg border border-line-strong bg-surface px-2.5 text-left hover:border-accent aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent",
          !data.isReachable && "border-dashed",
        )}
      >
        <span className="flex w-full items-center justify-between gap-1">
          <span className="truncate font-medium">{data.name}</span>
          {data.isFirst && <Badge className="shrink-0">Start</Badge>}
        </span>
        <span className="w-full truncate text-faint text-xs">{data.note}</span>
      </button>
      <Handle type="source" position={Position.Bottom} className="invisible" />
    </>
  );
}

export type ExitEdge = Edge<{ arrow: Arrow; isChosen: boolean }>;

const curve = line<Arrow["middle"]>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** Follows the layout's own route, which goes around the states between its ends. */
export function ExitArrow({ data, markerEnd, style }: EdgeProps<ExitEdge>): ReactNode {
  if (!data) return null;
  const { points, middle, condition } = data.arrow;
  return (
    <>
      <BaseEdge path={curve(points) ?? ""} markerEnd={markerEnd} style={style} interactionWidth={0} />
      {condition && (
        <EdgeLabelRenderer>
          <p
            title={condition}
            style={{ left: middle.x, top: middle.y, maxWidth: LABEL_SIZE.width }}
            className={cn(
              "-translate-1/2 wrap-anywhere pointer-events-auto absolute line-clamp-3 w-max bg-canvas text-center text-xs",
              data.isChosen ? "text-accent" : "text-muted",
            )}
          >
            {condition}
          </p>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
