import type { ReactElement } from "react";
import { clamp, counted } from "@/lib/domain/display";
import type { Drawing } from "./draw-cells";
import type { Cell } from "./map-model";

const WIDTH = 224;
const GAP = 6;

function factsOf({ picture: { model, threshold } }: Drawing, { row, column }: Cell): string {
  if (row === column) return "A behavior is not compared with itself.";
  const score = model.score(row, column);
  const unsettled = score >= threshold ? "to settle" : "under the threshold";
  const overlap = `Overlap ${score.toFixed(2)}, ${model.isSettled(row, column) ? "settled" : unsettled}`;
  const taken = model.mixUps.find((cell) => cell.row === row && cell.column === column);
  return taken ? `${overlap}. The second takes ${counted(taken.count, "message")} from the first.` : overlap;
}

export function CellTooltip({ drawing, cell }: { drawing: Drawing; cell: Cell }): ReactElement {
  const { picture, plot, view } = drawing;
  const pair = [...new Set([cell.row, cell.column])].flatMap((place) => picture.model.behaviors[place] ?? []);
  const centre = plot.left + view.x + (cell.column + 0.5) * view.k;
  const top = plot.top + view.y + cell.row * view.k;
  const isLow = top - plot.top > plot.height / 2;
  return (
    <div
      role="tooltip"
      className="pointer-events-none absolute z-10 rounded-md bg-ink px-2 py-1.5 text-canvas text-xs shadow-md"
      style={{
        width: WIDTH,
        left: clamp(centre - WIDTH / 2, GAP, plot.left + plot.width - WIDTH),
        top: isLow ? top - GAP : top + view.k + GAP,
        translate: isLow ? "0 -100%" : undefined,
      }}
    >
      {pair.map((behavior) => (
        <p key={behavior.id} className="wrap-anywhere font-medium">
          {behavior.name}
          {behavior.protected && <span className="font-normal opacity-75"> (protected)</span>}
        </p>
      ))}
      <p className="mt-0.5 opacity-75">{factsOf(drawing, cell)}</p>
    </div>
  );
}
