import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Fold, Paged } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/domain/display";
import type { ChangedTurn, Impact, ImpactKind } from "@/lib/shipping/review/impact";
import { OutcomePair } from "./outcome-pair";

/** The gravest first. */
const KINDS: { kind: ImpactKind; label: string; tone: Tone }[] = [
  { kind: "lost_safeguard", label: "A safeguard no longer fires", tone: "danger" },
  { kind: "lost_override", label: "An override no longer fires", tone: "warning" },
  { kind: "new_override", label: "An override now fires", tone: "override" },
  { kind: "selection", label: "Other behaviors apply", tone: "neutral" },
  { kind: "prompt", label: "Same behaviors, with another prompt, tools or fixed reply", tone: "neutral" },
];

const PAGE_SIZE = 10;

const SOURCES: Record<string, string> = {
  conversation: "Conversation",
  traffic: "Real conversation",
  batch: "Uploaded conversation",
  scenario: "Scenario",
  example: "Example of",
  counter_example: "Counter-example of",
};

function Turn({ changed }: { changed: ChangedTurn }): ReactElement {
  const { text, source, service, turn, live, proposed } = changed;
  return (
    <li className="wrap-anywhere flex flex-col gap-1 px-3 py-2">
      <q className="line-clamp-3">{text}</q>
      <OutcomePair live={live} proposed={proposed} />
      <p className="truncate text-faint text-xs">
        {SOURCES[source.kind]} {source.name} · turn {turn} · {service.name}
      </p>
    </li>
  );
}

function Turns({ turns }: { turns: ChangedTurn[] }): ReactElement {
  return (
    <Paged entries={turns} size={PAGE_SIZE}>
      {(shown) => (
        <ul className="divide-y rounded-lg border empty:hidden">
          {shown.map((changed, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: turns can repeat, and hold no state
            <Turn key={place} changed={changed} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function ImpactPreview({ replayed, counts, turns, skipped, changes_models }: Impact): ReactElement {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  if (replayed.turns + skipped.length === 0) {
    return (
      <p className="text-muted">There is no conversation, scenario or example to replay on these services.</p>
    );
  }
  return (
    <>
      <p>
        {total} of {counted(replayed.turns, "turn")} would change.
        {counts.lost_safeguard === 0 && " None loses a safeguard."}
      </p>
      {changes_models && (
        <Notice tone="warning">
          Both sides ran under the same models. Only the safety suite shows what the change of model does.
        </Notice>
      )}
      {KINDS.filter(({ kind }) => counts[kind] > 0).map(({ kind, label, tone }) => {
        const listedTurns = turns.filter((turn) => turn.kind === kind);
        const summary = (
          <>
            <span className="font-medium">{label}</span>
            <Badge tone={tone}>{counted(counts[kind], "turn")}</Badge>
          </>
        );
        return (
          <Fold
            key={kind}
            summary={summary}
            startsOpen={tone !== "neutral" || (kind === "selection" && counts[kind] <= PAGE_SIZE)}
          >
            <Turns turns={listedTurns} />
            {listedTurns.length < counts[kind] && (
              <p className="text-faint text-xs">
                {counts[kind] - listedTurns.length} more are counted but not listed.
              </p>
            )}
          </Fold>
        );
      })}
      {skipped.length > 0 && (
        <Fold summary={`${skipped.length} could not be replayed`}>
          {[...new Set(skipped.map(({ source, reason }) => `${source.name}: ${reason}`))].map((line) => (
            <p key={line} className="wrap-anywhere text-muted">
              {line}
            </p>
          ))}
        </Fold>
      )}
    </>
  );
}
