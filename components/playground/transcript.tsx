import { TriangleAlert } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { describeFailure } from "@/components/trace/wording";
import { Badge, StopBadge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Turn } from "@/db/conversation-store";
import type { BehaviorRef, SelectionStage } from "@/lib/domain/trace";
import { LiveReply, SavedReply } from "./agent-reply";
import type { LiveTurn } from "./use-send-turn";

/** Read from the turn's signals: an ended override has a verdict only if it is a candidate again. */
function endedOn(number: number, turns: readonly Turn[]): BehaviorRef[] {
  const ids = turns[number - 1]?.signals.end_overrides ?? [];
  const held = turns[number - 2]?.trace.end.held ?? [];
  return held.map(({ behavior }) => behavior).filter(({ id }) => ids.includes(id));
}

interface ChipsProps {
  selection: SelectionStage;
  ended: readonly BehaviorRef[];
}

function Chips({ selection: { selected, degraded }, ended }: ChipsProps): ReactElement {
  return (
    <>
      {selected.map(({ id, name, stop }) => (
        <StopBadge key={id} stop={stop}>
          {name}
        </StopBadge>
      ))}
      {selected.length === 0 && <Badge>No behavior</Badge>}
      {ended.map(({ id, name }) => (
        <Badge key={id}>{name} ended</Badge>
      ))}
      {degraded && (
        <Badge tone="warning" icon={TriangleAlert} title={describeFailure(degraded)}>
          Degraded
        </Badge>
      )}
    </>
  );
}

interface TurnItemProps {
  turn: LiveTurn;
  ended: readonly BehaviorRef[];
  selected: boolean;
  onSelect: () => void;
  children: ReactNode;
}

function TurnItem({
  turn: { number, text, trace },
  ended,
  selected,
  onSelect,
  children,
}: TurnItemProps): ReactElement {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard uses the button inside, whose click arrives here
    <li
      ref={item}
      aria-label={`Turn ${number}`}
      onClick={onSelect}
      className={cn(
        "flex flex-col gap-2 border-b border-l-2 py-3 pr-3 pl-2.5",
        selected ? "border-l-accent bg-canvas" : "cursor-pointer border-l-transparent hover:bg-canvas",
      )}
    >
      <p className="wrap-anywhere max-h-60 max-w-[88%] self-end overflow-y-auto whitespace-pre-wrap rounded-xl rounded-br-sm bg-accent-soft px-3 py-1.5">
        {text}
      </p>
      <div className="flex flex-wrap items-center gap-1">
        <button
          type="button"
          aria-label={`Show the trace of turn ${number}`}
          aria-current={selected}
          className={cn("mr-1 rounded font-medium text-xs", selected ? "text-accent" : "text-faint")}
        >
          Turn {number}
        </button>
        {trace.selection && <Chips selection={trace.selection} ended={ended} />}
      </div>
      {children}
    </li>
  );
}

interface TranscriptProps {
  turns: readonly Turn[];
  live: LiveTurn | undefined;
  selected: number;
  onSelect: (number: number) => void;
}

export function Transcript({ turns, live, selected, onSelect }: TranscriptProps): ReactElement {
  function item(turn: LiveTurn, reply: ReactNode): ReactElement {
    const { number } = turn;
    return (
      <TurnItem
        key={number}
        turn={turn}
        ended={endedOn(number, turns)}
        selected={number === selected}
        onSelect={() => onSelect(number)}
      >
        {reply}
      </TurnItem>
    );
  }
  const items = turns.map((turn) =>
    item(turn, <SavedReply turn={turn} last={!live && turn === turns.at(-1)} />),
  );
  if (live) items.push(item(live, <LiveReply trace={live.trace} />));
  return (
    // A reversed column stays at its end while a reply grows, unless the reader has scrolled away.
    <div className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
      <ol className="mb-auto">{items}</ol>
    </div>
  );
}
