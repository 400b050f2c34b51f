import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button } from "@/components/ui/button";
import { CellTooltip } from "./cell-tooltip";
import { drawMap } from "./draw-map";
import { cellAfterKey } from "./grid-keys";
import { openPair, useOpenPair } from "./location";
import type { Cell } from "./map-model";
import type { MapPicture } from "./map-picture";
import { LABEL_PITCH, plotIn } from "./map-view";
import { useMapView } from "./use-map-view";

const ZOOM_STEP = 1.6;
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, "0": 0 };

interface MapCanvasProps {
  picture: MapPicture;
  width: number;
  height: number;
}

export function MapCanvas({ picture, width, height }: MapCanvasProps): ReactElement {
  const { model, found } = picture;
  const plot = plotIn(width, height);
  const { view, surface, canZoomIn, canZoomOut, zoomBy, fit, reveal } = useMapView(model.size, plot);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, point] = useState<Cell>();
  const pair = useOpenPair();
  const open = pair ? model.cellOf(pair) : undefined;
  const drawing = { picture, plot, view, outlined: [pointed, open].filter((cell) => cell !== undefined) };

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    // Setting the size also clears the canvas.
    context.canvas.width = Math.round(width * devicePixelRatio);
    context.canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    drawMap(context, drawing);
  });

  const firstFound = found.includes(false) ? found.indexOf(true) : -1;
  const [row, column] = open ? [open.row, open.column] : [firstFound, firstFound];
  const bringIntoSight = useEffectEvent((cell: Cell) => reveal(cell, LABEL_PITCH));
  // biome-ignore lint/correctness/useExhaustiveDependencies: opening a pair narrows the map, which can hide the cell again.
  useEffect(() => {
    if (row >= 0) bringIntoSight({ row, column });
  }, [row, column, width]);

  function cellUnder({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Cell | undefined {
    const [row, column] = [Math.floor((offsetY - view.y) / view.k), Math.floor((offsetX - view.x) / view.k)];
    return Math.min(row, column) >= 0 && Math.max(row, column) < model.size ? { row, column } : undefined;
  }

  function openCell(cell: Cell | undefined): void {
    const chosen = cell && model.pairAt(cell);
    if (chosen) openPair(chosen);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const corner = { row: Math.ceil(-view.y / view.k), column: Math.ceil(-view.x / view.k) };
    const next = cellAfterKey(event, pointed ?? open ?? corner, [model.size, model.size]);
    const factor = ZOOM_KEYS[event.key];
    if (next) {
      point(next);
      reveal(next);
    } else if (factor !== undefined) zoomBy(factor, pointed);
    else if (event.key === "Enter" || event.key === " ") openCell(pointed);
    else if (event.key === "Escape") point(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <canvas ref={canvas} className="absolute" style={{ width, height }} />
      <div
        ref={surface}
        role="application"
        aria-label="Overlap map"
        aria-description="Arrow keys move between pairs, Enter opens one, and plus and minus zoom."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it needs the focus.
        tabIndex={0}
        className={`absolute touch-none ${pointed && model.pairAt(pointed) ? "cursor-pointer" : ""}`}
        style={plot}
        onPointerMove={(event) => point(event.buttons === 0 ? cellUnder(event) : undefined)}
        onPointerLeave={() => point(undefined)}
        onWheelCapture={() => point(undefined)}
        onBlur={() => point(undefined)}
        onClick={(event) => openCell(cellUnder(event))}
        onKeyDown={onKeyDown}
      />
      <div aria-live="polite" aria-atomic>
        {pointed && <CellTooltip drawing={drawing} cell={pointed} />}
      </div>
      <div className="absolute top-2 left-2 flex flex-col rounded-md border bg-surface">
        <Button size="sm" variant="ghost" disabled={!canZoomIn} onClick={() => zoomBy(ZOOM_STEP, open)}>
          Zoom in
        </Button>
        <Button size="sm" variant="ghost" disabled={!canZoomOut} onClick={() => zoomBy(1 / ZOOM_STEP, open)}>
          Zoom out
        </Button>
        <Button size="sm" variant="ghost" disabled={!canZoomOut} onClick={fit}>
          Fit
        </Button>
      </div>
    </>
  );
}
