import { cached } from "@/lib/domain/cache";
import { nameMatches } from "@/lib/quality/overlap/overlap";
import { heatOf } from "./heat";
import type { MapModel } from "./map-model";
import type { MapTheme } from "./map-theme";

/** Positions in the palette, from the least to the most worth seeing. A score adds its hundredths. */
const DIAGONAL = 0;
const FADED = 1;
const SETTLED = 102;
const SCORED = 103;
const SHADES = 204;

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("This browser cannot draw the map.");
  return context;
}

function paletteOf({ colours }: MapTheme, threshold: number): Uint32Array {
  const context = newCanvas(SHADES, 1);
  function paint(shade: number, colour: string, strength: number, width = 1): void {
    Object.assign(context, { fillStyle: colour, globalAlpha: strength }).fillRect(shade, 0, width, 1);
  }
  paint(0, colours.surface, 1, SHADES);
  paint(DIAGONAL, colours.line, 0.7);
  paint(SETTLED, colours["line-strong"], 1);
  for (let hundredths = 0; hundredths <= 100; hundredths++) {
    const { token, strength } = heatOf(hundredths / 100, threshold);
    paint(FADED + hundredths, colours[token], 0.15 * strength);
    paint(SCORED + hundredths, colours[token], strength);
  }
  return new Uint32Array(context.getImageData(0, 0, SHADES, 1).data.buffer);
}

/** The cells' colours as an image, so that panning costs one copy however large the map is. */
export class MapPicture {
  /** For each behavior, whether the search finds it. With no search, all are found. */
  readonly found: readonly boolean[];
  private readonly palette: Uint32Array;
  private readonly images = new Map<number, HTMLCanvasElement>();

  constructor(
    readonly model: MapModel,
    readonly threshold: number,
    search: string,
    readonly theme: MapTheme,
  ) {
    this.found = model.behaviors.map(({ name }) => nameMatches(name, search));
    this.palette = paletteOf(theme, threshold);
  }

  isFaded(row: number, column: number): boolean {
    return !this.found[row] && !this.found[column];
  }

  /** Each pixel shows the worst of `span` by `span` cells, so that no overlap vanishes when cells are tiny. */
  image(span: number): HTMLCanvasElement {
    return cached(this.images, span, () => this.paint(span));
  }

  private shade(row: number, column: number): number {
    if (row === column) return DIAGONAL;
    const settled = this.model.isSettled(row, column);
    const hundredths = Math.round(100 * this.model.score(row, column));
    if (this.isFaded(row, column)) return FADED + (settled ? 0 : hundredths);
    return settled ? SETTLED : SCORED + hundredths;
  }

  private paint(span: number): HTMLCanvasElement {
    const side = Math.ceil(this.model.size / span);
    const shades = new Uint8Array(side * side);
    for (let row = 0; row < this.model.size; row++) {
      for (let column = 0; column <= row; column++) {
        const [y, x] = [Math.floor(row / span), Math.floor(column / span)];
        const worst = Math.max(shades[y * side + x] ?? 0, this.shade(row, column));
        shades[y * side + x] = shades[x * side + y] = worst;
      }
    }
    const pixels = new Uint32Array(shades).map((shade) => this.palette[shade] ?? 0);
    const context = newCanvas(side, side);
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), side), 0, 0);
    return context.canvas;
  }
}
