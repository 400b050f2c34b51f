import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom, zoomTransform } from "d3-zoom";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { clamp } from "@/lib/domain/display";
import type { Cell } from "./map-model";
import { LARGEST_CELL, type Plot, type View } from "./map-view";

export interface MapViewControl {
  view: View;
  /** For the element that lies exactly over the plot. It takes drags, the wheel and pinches. */
  surface: RefObject<HTMLDivElement | null>;
  canZoomIn: boolean;
  canZoomOut: boolean;
  zoomBy(factor: number, around?: Cell): void;
  fit(): void;
  /** Brings the cell into sight, zooming in if cells are smaller than `leastSide`. */
  reveal(cell: Cell, leastSide?: number): void;
}

export function useMapView(size: number, { width, height }: Plot): MapViewControl {
  const surface = useRef<HTMLDivElement>(null);
  const fitted = Math.min(LARGEST_CELL, Math.min(width, height) / size);
  const [view, setView] = useState<View>({ k: fitted, x: 0, y: 0 });
  const [zoomer] = useState(() => zoom<HTMLDivElement, unknown>().clickDistance(4));

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const { k } = zoomTransform(element);
    const wasFitted = !("__zoom" in element) || k <= zoomer.scaleExtent()[0];
    const within = (offset: number, length: number, side: number): number =>
      clamp(offset, Math.min(0, length - size * side), 0);
    zoomer
      .scaleExtent([fitted, LARGEST_CELL])
      .constrain(({ k, x, y }) => new ZoomTransform(k, within(x, width, k), within(y, height, k)))
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => setView(transform));
    const selection = select(element).call(zoomer).on("dblclick.zoom", null);
    zoomer.scaleTo(selection, wasFitted ? fitted : k, [0, 0]);
    return () => void selection.on(".zoom", null);
  }, [zoomer, size, width, height, fitted]);

  function scaleTo(side: number, point?: [number, number]): void {
    if (surface.current) zoomer.scaleTo(select(surface.current), side, point);
  }

  return {
    view,
    surface,
    canZoomIn: view.k < LARGEST_CELL,
    canZoomOut: view.k > fitted,
    zoomBy: (factor, around) =>
      scaleTo(
        view.k * factor,
        around && [view.x + (around.column + 0.5) * view.k, view.y + (around.row + 0.5) * view.k],
      ),
    fit: () => scaleTo(fitted),
    reveal({ row, column }, leastSide = 0): void {
      if (!surface.current) return;
      const selection = select(surface.current);
      const { k, x, y } = zoomTransform(surface.current);
      const shift = (start: number, length: number): number => (clamp(start, 0, length - k) - start) / k;
      const [right, down] = [shift(x + column * k, width), shift(y + row * k, height)];
      // A step past the edge only nudges the map. Anything further is brought to the middle.
      if (k >= leastSide && Math.max(Math.abs(right), Math.abs(down)) <= 2) {
        zoomer.translateBy(selection, right, down);
      } else {
        scaleTo(Math.max(k, leastSide));
        zoomer.translateTo(selection, column + 0.5, row + 0.5);
      }
    },
  };
}
