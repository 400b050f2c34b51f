import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { State } from "@/lib/domain/graph";

export const STATE_SIZE = { width: 164, height: 52 };
export const LABEL_SIZE = { width: 108, height: 48 };

/** All the exits from one state to another. States go by position. */
export interface Arrow {
  from: number;
  to: number;
  condition: string;
  points: Point[];
  middle: Point;
}

export interface Drawing {
  /** The top left corner of each state. */
  corners: Point[];
  arrows: Arrow[];
  width: number;
  height: number;
}

/** Top to bottom. An exit to a state that does not exist is left out. */
export function layOut(states: readonly State[]): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: 20, edgesep: 8, ranksep: 72 });
  const positions = new Map(states.map(({ name }, position) => [name, position]));
  for (const position of states.keys()) graph.setNode(String(position), { ...STATE_SIZE });

  const links = states.flatMap(({ exits }, from) =>
    [...new Set(exits.map(({ to }) => to))].flatMap((name) => {
      const to = positions.get(name);
      const conditions = exits.filter((exit) => exit.to === name).map((exit) => exit.condition.trim());
      return to === undefined ? [] : [{ from, to, condition: conditions.filter(Boolean).join(" Or: ") }];
    }),
  );
  for (const { from, to } of links) {
    // The heavier edges are kept straight, so the usual course reads as one line.
    graph.setEdge(String(from), String(to), {
      ...LABEL_SIZE,
      labelpos: "c",
      weight: to === from + 1 ? 4 : 1,
    });
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const corners = states.map((_, position) => {
    const { x = 0, y = 0 } = graph.node(String(position));
    return { x: x - STATE_SIZE.width / 2, y: y - STATE_SIZE.height / 2 };
  });
  const arrows = links.map((link) => {
    const { points = [], x = 0, y = 0 } = graph.edge(String(link.from), String(link.to));
    return { ...link, points, middle: { x, y } };
  });
  return { corners, arrows, width, height };
}
