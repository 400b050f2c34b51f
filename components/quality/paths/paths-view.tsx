import { Repeat } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactElement, useMemo, useState } from "react";
import { useLabelName } from "@/components/behaviors/fixes/tests-data";
import { Select } from "@/components/ui/select";
import { counted } from "@/lib/domain/display";
import type { Paths } from "@/lib/domain/paths";

const PathsDiagram = dynamic(async () => (await import("./paths-diagram")).PathsDiagram, { ssr: false });

/** More than these cannot be read in one picture. */
const MOST = { steps: 16, loops: 5 };

/** Which behavior followed which. `none` says why there may be nothing to show. */
export function PathsView({ paths, none }: { paths: Paths; none: string }): ReactElement {
  const nameOf = useLabelName();
  const [focus, setFocus] = useState("");
  const steps = useMemo(
    () => paths.steps.filter(({ from, to }) => !focus || from === focus || to === focus).slice(0, MOST.steps),
    [paths, focus],
  );
  const [first] = paths.steps;
  if (!first) return <p className="text-muted">{none}</p>;
  const loops = paths.loops.filter(({ through }) => !focus || through.includes(focus)).slice(0, MOST.loops);
  const options = [...new Set(paths.steps.flatMap(({ from, to }) => [from, to]))]
    .map((id) => ({ value: id, label: `Around ${nameOf(id)}` }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center justify-between gap-3">
        <p className="wrap-anywhere font-medium">
          {counted(paths.conversations, "conversation")} moved between behaviors, most often from{" "}
          {nameOf(first.from)} to {nameOf(first.to)}.
        </p>
        {paths.steps.length > MOST.steps && (
          <Select
            aria-label="Paths to show"
            className="w-56 shrink-0"
            value={focus}
            options={[{ value: "", label: `The ${MOST.steps} most common` }, ...options]}
            onChange={setFocus}
          />
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so needs the keyboard */}
      <section aria-label="Picture of the paths" tabIndex={0} className="overflow-x-auto">
        {steps.length > 0 && <PathsDiagram steps={steps} nameOf={nameOf} />}
      </section>
      <p className="text-muted text-xs">
        A number counts conversations.{loops.length > 0 && " A dashed arrow is part of a loop."}
      </p>
      <ul aria-label="Loops" className="flex flex-col gap-1 empty:hidden">
        {loops.map(({ through, conversations }) => (
          <li key={JSON.stringify(through)} className="flex items-center gap-1.5">
            <Repeat aria-hidden className="size-3.5 shrink-0 text-warning" />
            <span className="wrap-anywhere">
              Loop: {[...through, ...through.slice(0, 1)].map(nameOf).join(" → ")}{" "}
              <span className="text-muted">in {counted(conversations, "conversation")}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
