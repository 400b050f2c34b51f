import { Lock } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Fold } from "@/components/ui/fold";
import { GUIDELINE_TITLES } from "@/lib/domain/service";
import type { ServiceEffect, ToolEffect } from "@/lib/shipping/review/effects";

function Guidelines({
  lines,
  compared,
}: {
  lines: ServiceEffect["guidelines"];
  compared: boolean;
}): ReactElement {
  const titles = lines.map(({ list, state }) => GUIDELINE_TITLES[list] + (state ? ` of ${state}` : ""));
  return (
    <>
      {[...new Set(titles)].map((title) => (
        <div key={title}>
          <p className="font-medium text-muted text-xs">{title}</p>
          <ul>
            {lines
              .filter((_, place) => titles[place] === title)
              .map(({ text, displaced, was_displaced, locked }) => (
                <li key={text} className="wrap-anywhere">
                  {displaced ? <del className="decoration-override/60">{text}</del> : text}{" "}
                  {locked && <Badge icon={Lock}>Locked</Badge>}
                  {compared && displaced && !was_displaced && <Badge tone="override">Newly displaced</Badge>}
                  {!displaced && was_displaced && <Badge tone="merge">Back in force</Badge>}
                </li>
              ))}
          </ul>
        </div>
      ))}
    </>
  );
}

function Tool({ name, effect, is_new, tool }: ToolEffect): ReactElement {
  return (
    <p className="wrap-anywhere space-x-1">
      <span>
        {effect === "adds" ? "Adds" : "Removes"} the tool <b className="font-medium">{name}</b>.
      </span>
      {tool && <span className="text-muted">{tool.description}</span>}
      {is_new && <Badge tone="warning">New</Badge>}
      {tool?.destructive && <Badge tone="danger">Destructive</Badge>}
      {tool?.locked && <Badge icon={Lock}>Locked</Badge>}
      {!tool && <Badge tone="danger">Not on this service</Badge>}
    </p>
  );
}

function describeRun({ runs_before, runs_after }: ServiceEffect): string {
  if (runs_before) return runs_after ? "keeps running here" : "stops running here";
  return runs_after ? "starts running here" : "does not run here";
}

function Effect({ effect }: { effect: ServiceEffect }): ReactElement {
  const { service, guidelines, tools, hand_offs, runs_before, runs_after } = effect;
  const displaced = guidelines.filter((line) => line.displaced);
  const kept = guidelines.filter((line) => !line.displaced);
  // Marking single lines says something only beside a live version that displaced others.
  const compared = guidelines.some((line) => line.was_displaced);
  return (
    <div className="flex flex-col gap-1 px-3 py-2">
      <p className="wrap-anywhere">
        <b className="font-medium">{service.name}</b>{" "}
        <span className={runs_before && !runs_after ? "font-medium text-danger" : "text-muted"}>
          · It {describeRun(effect)}
          {runs_after && displaced.length === 0 && ", and displaces no guideline"}.
        </span>
      </p>
      {hand_offs.map(({ target, when }) => (
        <p key={when} className="wrap-anywhere">
          Hands off to <b className="font-medium">{target || "the inbox"}</b> {when}.
        </p>
      ))}
      {tools.map((tool) => (
        <Tool key={`${tool.effect} ${tool.name}`} {...tool} />
      ))}
      {displaced.length > 0 && (
        <Fold
          startsOpen
          summary={
            <span className="font-medium text-override">
              Displaces {displaced.length} of {guidelines.length} guidelines
            </span>
          }
        >
          <Guidelines lines={displaced} compared={compared} />
        </Fold>
      )}
      {kept.length > 0 && (
        <Fold summary={`Keeps ${kept.length}`}>
          <Guidelines lines={kept} compared={compared} />
        </Fold>
      )}
    </div>
  );
}

export function ServiceEffects({ effects }: { effects: readonly ServiceEffect[] }): ReactNode {
  if (effects.length === 0) return null;
  return (
    <div className="divide-y rounded-lg border">
      {effects.map((effect) => (
        <Effect key={effect.service.id} effect={effect} />
      ))}
    </div>
  );
}
