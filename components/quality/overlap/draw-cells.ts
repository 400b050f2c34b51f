import { cellText, heatOf, STRONG_FILL } from "./heat";
import type { Cell } from "./map-model";
import type { MapPicture } from "./map-picture";
import { inSight, type Plot, type View } from "./map-view";

/** The cell sizes from which there is room for gaps and marks, and for numbers. */
const MARKED_FROM = 10;
const NUMBERED_FROM = 22;

export interface Drawing {
  picture: MapPicture;
  plot: Plot;
  view: View;
  /** The open pair and the cell that is pointed at. */
  outlined: readonly Cell[];
}

/** A second cue beside the colour: a tick for a settled pair, a number or a dot for one to settle. */
function drawMark(
  context: CanvasRenderingContext2D,
  { picture, view }: Drawing,
  { row, column }: Cell,
): void {
  const { model, threshold, theme } = picture;
  const { k } = view;
  const [x, y] = [view.x + (column + 0.5) * k, view.y + (row + 0.5) * k];
  const score = model.score(row, column);
  if (model.isSettled(row, column)) {
    const arm = Math.min(5, k / 4);
    context.beginPath();
    context.moveTo(x - arm, y);
    context.lineTo(x - arm / 3, y + 0.7 * arm);
    context.lineTo(x + arm, y - 0.7 * arm);
    context.stroke();
  } else if (score >= threshold) {
    context.fillStyle = theme.colours[heatOf(score, threshold).strength >= STRONG_FILL ? "on-accent" : "ink"];
    if (k >= NUMBERED_FROM) context.fillText(cellText(score), x, y + 0.5);
    else context.fillRect(x - 1.5, y - 1.5, 3, 3);
  }
}

function drawDetail(context: CanvasRenderingContext2D, drawing: Drawing): void {
  const { picture, plot, view } = drawing;
  const { model, theme } = picture;
  const [firstRow, endRow] = inSight(view.y, view.k, plot.height, model.size);
  const [firstColumn, endColumn] = inSight(view.x, view.k, plot.width, model.size);
  context.fillStyle = theme.colours.surface;
  for (let row = firstRow; row < endRow; row++)
    context.fillRect(0, view.y + row * view.k - 0.5, plot.width, 1);
  for (let column = firstColumn; column < endColumn; column++) {
    context.fillRect(view.x + column * view.k - 0.5, 0, 1, plot.height);
  }

  context.font = `600 ${view.k < 30 ? 10 : 12}px ${theme.font}`;
  context.textAlign = "center";
  context.strokeStyle = theme.colours.ink;
  context.lineWidth = 1.5;
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      if (!picture.isFaded(row, column)) drawMark(context, drawing, { row, column });
    }
  }
}

/** Never smaller than a dot, so that none vanishes on a large map. The cross is its cue beside the colour. */
function drawMixUps(context: CanvasRenderingContext2D, { picture, view }: Drawing): void {
  const { model, theme } = picture;
  const side = Math.max(view.k - 1, 3);
  for (const { row, column, count, isGrave } of model.mixUps) {
    if (picture.isFaded(row, column)) continue;
    const [x, y] = [view.x + (column + 0.5) * view.k, view.y + (row + 0.5) * view.k];
    context.fillStyle = theme.colours[isGrave || view.k < MARKED_FROM ? "danger" : "danger-soft"];
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.fillStyle = theme.colours[isGrave ? "on-accent" : "danger"];
    if (view.k >= MARKED_FROM) context.fillText(view.k >= NUMBERED_FROM ? `×${count}` : "×", x, y + 0.5);
  }
}

export function drawCells(context: CanvasRenderingContext2D, drawing: Drawing): void {
  const { picture, plot, view, outlined } = drawing;
  const { k } = view;
  context.save();
  context.translate(plot.left, plot.top);
  context.beginPath();
  context.rect(0, 0, plot.width, plot.height);
  context.clip();

  const span = Math.ceil(1 / (k * context.getTransform().a));
  const image = picture.image(span);
  context.imageSmoothingEnabled = false;
  context.drawImage(image, view.x, view.y, image.width * span * k, image.height * span * k);
  if (k >= MARKED_FROM) drawDetail(context, drawing);
  drawMixUps(context, drawing);

  context.strokeStyle = picture.theme.colours.ink;
  context.lineWidth = 2;
  const side = Math.max(k - 1, 7);
  for (const { row, column } of outlined) {
    context.strokeRect(
      view.x + (column + 0.5) * k - side / 2,
      view.y + (row + 0.5) * k - side / 2,
      side,
      side,
    );
  }
  context.restore();
}
