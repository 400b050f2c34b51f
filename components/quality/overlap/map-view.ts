import { clamp } from "@/lib/domain/display";
/** The part of the canvas that holds cells. Labels stand to its left and above it. */
export interface Plot {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** `k` is the side of a cell, and `x` and `y` are where the first cell lies in the plot, all in CSS pixels. */
export interface View {
  k: number;
  x: number;
  y: number;
}

export const LARGEST_CELL = 48;

/** The least distance between two labels. */
export const LABEL_PITCH = 13;

export function plotIn(width: number, height: number): Plot {
  const left = Math.round(clamp(0.25 * width, 120, 160));
  const top = Math.round(0.85 * left);
  // Slanted labels lean out past the last column.
  const right = Math.round(0.3 * left);
  return { left, top, width: Math.max(1, width - left - right), height: Math.max(1, height - top - 8) };
}

/** The first row or column in sight, and the one after the last. */
export function inSight(offset: number, k: number, length: number, size: number): [number, number] {
  return [Math.max(0, Math.floor(-offset / k)), Math.min(size, Math.ceil((length - offset) / k))];
}

/** The places to label when not all fit: the favoured ones first, then evenly spaced ones where there is room. */
export function labelledPlaces(
  [from, to]: [number, number],
  k: number,
  favoured: readonly number[],
): number[] {
  const stride = Math.ceil(LABEL_PITCH / k);
  const even = [];
  for (let place = Math.ceil(from / stride) * stride; place < to; place += stride) even.push(place);
  const chosen: number[] = [];
  for (const place of [...favoured, ...even]) {
    const hasRoom = chosen.every((other) => Math.abs(other - place) >= stride);
    if (place >= from && place < to && hasRoom) chosen.push(place);
  }
  return chosen;
}
