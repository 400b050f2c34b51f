import { clamp } from "@/lib/domain/display";
import { drawMap } from "./draw-map";
import { heatOf } from "./heat";
import type { MapModel } from "./map-model";
import { MapPicture, newCanvas } from "./map-picture";
import { readTheme } from "./map-theme";

/** In pixels. Some browsers refuse a much larger canvas. */
const LARGEST_SIDE = 4000;
const LABEL_ROOM = 220;
const HEADING = 64;
const MARGIN = 20;

function drawHeading(
  context: CanvasRenderingContext2D,
  { theme, threshold }: MapPicture,
  title: string,
): void {
  const { colours, font } = theme;
  context.fillStyle = colours.ink;
  context.font = `600 15px ${font}`;
  context.textAlign = "left";
  context.fillText(title, MARGIN, MARGIN + 4);
  context.fillStyle = colours.muted;
  context.font = `11px ${font}`;
  context.fillText("0", MARGIN, MARGIN + 28);
  const key = `1      Amber from ${threshold.toFixed(2)}: to settle.   Red: the column takes the row's messages.   Tick: settled.   Shield: protected.`;
  context.fillText(key, MARGIN + 118, MARGIN + 28);
  for (let hundredths = 0; hundredths <= 100; hundredths++) {
    const { token, strength } = heatOf(hundredths / 100, threshold);
    Object.assign(context, { fillStyle: colours[token], globalAlpha: strength });
    context.fillRect(MARGIN + 12 + hundredths, MARGIN + 23, 1, 10);
  }
}

/** The whole map, whatever the zoom and the search. */
export function mapPng(model: MapModel, threshold: number, title: string): Promise<Blob> {
  const picture = new MapPicture(model, threshold, "", readTheme());
  const k = clamp(Math.floor((LARGEST_SIDE - 2 * LABEL_ROOM) / model.size), 1, 30);
  const side = k * model.size;
  const plot = { left: LABEL_ROOM, top: HEADING + 150, width: side, height: side };
  const [width, height] = [Math.max(780, plot.left + side + LABEL_ROOM / 2), plot.top + side + MARGIN];
  const density = 2 * Math.max(width, height) <= LARGEST_SIDE ? 2 : 1;

  const context = newCanvas(density * width, density * height);
  context.scale(density, density);
  context.fillStyle = picture.theme.colours.surface;
  context.fillRect(0, 0, width, height);
  context.translate(0, HEADING);
  drawMap(context, {
    picture,
    plot: { ...plot, top: plot.top - HEADING },
    view: { k, x: 0, y: 0 },
    outlined: [],
  });
  context.translate(0, -HEADING);
  drawHeading(context, picture, title);
  return new Promise((resolve, reject) => {
    context.canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser could not make the image.")),
    );
  });
}
