import { Check, Shield, X } from "lucide-react";
import { type ReactElement, useCallback, useMemo, useState } from "react";
import { heatStyle } from "./heat";
import { MapCanvas } from "./map-canvas";
import type { MapModel } from "./map-model";
import { MapPicture } from "./map-picture";
import { useMapTheme } from "./map-theme";

function Ramp({ scores, threshold }: { scores: number[]; threshold: number }): ReactElement {
  const stops = scores.map((score) => heatStyle(score, threshold).background);
  return (
    <span className="h-2.5 w-10 rounded-xs" style={{ background: `linear-gradient(to right, ${stops})` }} />
  );
}

function Legend({ threshold }: { threshold: number }): ReactElement {
  return (
    <ul
      aria-label="Legend"
      className="flex shrink-0 flex-wrap gap-x-4 gap-y-1 border-t px-5 py-2 text-muted text-xs *:flex *:items-center *:gap-1.5"
    >
      <li>
        <X aria-hidden className="size-3.5 rounded-xs bg-danger p-0.5 text-on-accent" strokeWidth={3} />
        The column takes the row's messages
      </li>
      <li>
        <X aria-hidden className="size-3.5 rounded-xs bg-danger-soft p-0.5 text-danger" strokeWidth={3} />
        Only one
      </li>
      <li>
        <Ramp scores={[0, threshold / 2, threshold - 0.01]} threshold={threshold} />
        Triggers a little alike
      </li>
      <li>
        <Ramp scores={[threshold, 1]} threshold={threshold} />
        Too alike, from {threshold.toFixed(2)}
      </li>
      <li>
        <Check aria-hidden className="size-3.5 rounded-xs bg-line-strong p-0.5 text-ink" strokeWidth={3} />
        Settled
      </li>
      <li>
        <Shield aria-hidden className="size-3 fill-faint text-faint" />
        Protected
      </li>
      <li className="text-faint">Scroll to zoom, drag to pan, or use the arrow keys</li>
    </ul>
  );
}

interface HeatmapProps {
  model: MapModel;
  threshold: number;
  search: string;
}

export function Heatmap({ model, threshold, search }: HeatmapProps): ReactElement {
  const theme = useMapTheme();
  const picture = useMemo(
    () => new MapPicture(model, threshold, search, theme),
    [model, threshold, search, theme],
  );
  const [box, setBox] = useState<DOMRectReadOnly>();
  const watchSize = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(([entry]) => setBox(entry?.contentRect));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <div ref={watchSize} className="relative min-h-0 flex-1 overflow-hidden">
        {box && <MapCanvas picture={picture} width={box.width} height={box.height} />}
      </div>
      <Legend threshold={threshold} />
    </div>
  );
}
