import { clamp } from "@/lib/domain/display";
import type { Cell } from "./map-model";

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const LONG_STEP = 10;

/** Where a key leads in a grid, or undefined for a key that does not move. */
export function cellAfterKey(
  { key, shiftKey }: Pick<KeyboardEvent, "key" | "shiftKey">,
  { row, column }: Cell,
  [rows, columns]: [number, number],
): Cell | undefined {
  const step = STEPS[key];
  if (!step) return undefined;
  const length = shiftKey ? LONG_STEP : 1;
  return {
    row: clamp(row + length * step[0], 0, rows - 1),
    column: clamp(column + length * step[1], 0, columns - 1),
  };
}
