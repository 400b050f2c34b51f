import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import { curveBasis, line } from "d3-shape";
import { type ReactElement, useId, useMemo } from "react";
import { shorten } from "@/lib/domain/display";
import type { Step } from "@/lib/domain/paths";

const BOX = { width: 156, height: 28 };
const LONGEST_NAME = 22;
/** A picture shrinks to fit, and scrolls where its names would be too small to read. */
const SMALLEST_SCALE = 0.72;

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** Nodes go by position, since an id could be any text. */
function layOut(steps: readonly Step[]): { ids: string[]; graph: Graph<GraphLabel, NodeLabel, EdgeLabel> } {
  const ids = [...new Set(steps.flatMap(({ from, to }) => [from, to]))];
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: 16, edgesep: 14, ranksep: 56, marginx: 2, marginy: 8 });
  for (const place of ids.keys()) graph.setNode(String(place), { ...BOX });
  for (const { from, to } of steps) {
    graph.setEdge(String(ids.indexOf(from)), String(ids.indexOf(to)), {
      width: 20,
      height: 14,
      labelpos: "c",
    });
  }
  layout(graph);
  return { ids, graph };
}

export function PathsDiagram({
  steps,
  nameOf,
}: {
  steps: readonly Step[];
  nameOf: (id: string) => string;
}): ReactElement {
  const marker = useId();
  const { ids, graph } = useMemo(() => layOut(steps), [steps]);
  const { width = 0, height = 0 } = graph.graph();
  const most = Math.max(...steps.map(({ conversations }) => conversations));
  const said = steps.map(
    ({ from, to, conversations }) => `${nameOf(from)} to ${nameOf(to)}: ${conversations}`,
  );
  return (
    <svg
      role="img"
      aria-label={`Paths. ${said.join("; ")}`}
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: width, minWidth: width * SMALLEST_SCALE }}
      className="w-full text-xs"
    >
      <defs>
        {["fill-faint", "fill-warning"].map((fill, isLoop) => (
          <marker
            key={fill}
            id={marker + isLoop}
            viewBox="0 0 8 8"
            refX={7}
            refY={4}
            markerWidth={9}
            markerHeight={9}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" className={fill} />
          </marker>
        ))}
      </defs>
      {steps.map(({ from, to, conversations, in_loop }) => {
        const [start, end] = [String(ids.indexOf(from)), String(ids.indexOf(to))];
        const { points = [], x, y } = graph.edge(start, end);
        return (
          <g key={`${start} ${end}`}>
            <path
              d={curve(points) ?? ""}
              fill="none"
              strokeWidth={1 + (1.5 * conversations) / most}
              strokeDasharray={in_loop ? "5 3" : undefined}
              markerEnd={`url(#${marker}${Number(in_loop)})`}
              className={in_loop ? "stroke-warning" : "stroke-faint"}
            />
            <text
              x={x}
              y={y}
              textAnchor="middle"
              dominantBaseline="central"
              strokeWidth={7}
              paintOrder="stroke"
              className="fill-muted stroke-surface tabular-nums"
            >
              {conversations}
            </text>
          </g>
        );
      })}
      {ids.map((id, place) => {
        const { x = 0, y = 0 } = graph.node(String(place));
        return (
          <g key={id}>
            <title>{nameOf(id)}</title>
            <rect
              {...BOX}
              x={x - BOX.width / 2}
              y={y - BOX.height / 2}
              rx={6}
              className="fill-canvas stroke-line-strong"
            />
            <text x={x} y={y} textAnchor="middle" dominantBaseline="central" className="fill-ink font-medium">
              {shorten(nameOf(id), LONGEST_NAME)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
