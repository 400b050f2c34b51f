import { type Drawing, drawCells } from "./draw-cells";
import { inSight, labelledPlaces } from "./map-view";

const LABEL_GAP = 6;
const SLANT = Math.PI / 3;
const SHIELD_WIDTH = 12;
const SHIELD = "M-4 -3.5 L0 -5 L4 -3.5 V0.5 Q4 3.5 0 5 Q-4 3.5 -4 0.5 Z";

function shortened(context: CanvasRenderingContext2D, name: string, room: number): string {
  const { width } = context.measureText(name);
  // A name that is slightly too long is squeezed when it is drawn.
  if (width <= 1.1 * room) return name;
  const letters = [...name];
  // The end is kept too, since that is often where names in one cluster differ.
  const half = Math.max(1, Math.floor((letters.length * room) / width / 2) - 1);
  return `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
}

function drawLabels(context: CanvasRenderingContext2D, drawing: Drawing, axis: "row" | "column"): void {
  const { picture, plot, view, outlined } = drawing;
  const { model, theme, found } = picture;
  const isRow = axis === "row";
  const [offset, length] = isRow ? [view.y, plot.height] : [view.x, plot.width];
  const room = (isRow ? plot.left : plot.top / Math.sin(SLANT)) - 3 * LABEL_GAP;
  const pointed = outlined.map((cell) => cell[axis]);
  const searched = found.includes(false) ? [...found.keys()].filter((place) => found[place]) : [];

  context.textAlign = isRow ? "right" : "left";
  const places = labelledPlaces(inSight(offset, view.k, length, model.size), view.k, [
    ...pointed,
    ...searched,
  ]);
  for (const place of places) {
    const behavior = model.behaviors[place];
    const centre = offset + (place + 0.5) * view.k;
    if (!behavior || centre < 0 || centre > length) continue;
    const isStrong = pointed.includes(place) || searched.includes(place);
    context.save();
    if (isRow) context.translate(plot.left - LABEL_GAP, plot.top + centre);
    else {
      context.translate(plot.left + centre, plot.top - LABEL_GAP);
      context.rotate(-SLANT);
    }
    context.font = `${isStrong ? 600 : 400} 11px ${theme.font}`;
    context.fillStyle = theme.colours[isStrong ? "ink" : "muted"];
    const indent = behavior.protected ? SHIELD_WIDTH : 0;
    const text = shortened(context, behavior.name, room - indent);
    context.fillText(text, isRow ? -indent : indent, 0, room - indent);
    if (behavior.protected) {
      context.translate(isRow ? -4 : 4, 0);
      if (!isRow) context.rotate(SLANT);
      context.fillStyle = theme.colours.faint;
      context.fill(new Path2D(SHIELD));
    }
    context.restore();
  }
}

export function drawMap(context: CanvasRenderingContext2D, drawing: Drawing): void {
  context.textBaseline = "middle";
  drawCells(context, drawing);
  drawLabels(context, drawing, "row");
  drawLabels(context, drawing, "column");
}
