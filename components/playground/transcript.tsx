import { memo, type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { cn } from "@/components/ui/cn";
import type { Conversation, Turn } from "@/db/conversation-store";
import { endedOn } from "@/lib/playground/timeline";
import { LiveReply, SavedReply } from "./agent-reply";
import { AgentBubble, UserBubble, userByline } from "./bubbles";
import { conversationHref, showAddress } from "./location";
import { TurnActions } from "./turn-actions";
import { TurnChips } from "./turn-chips";
import type { TurnPage } from "./turn-pages";
import type { LiveTurn } from "./use-send-turn";

interface TurnItemProps {
  turn: LiveTurn;
  /** The same turn, once it is saved. */
  saved?: Turn;
  previous?: Turn;
  selected: boolean;
  onSelect: () => void;
  actions?: ReactNode;
  children: ReactNode;
}

function TurnItem(props: TurnItemProps): ReactElement {
  const { turn, saved, previous, selected, onSelect, actions, children } = props;
  const { number, text, trace } = turn;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard uses the button inside, whose click arrives here
    <li
      ref={item}
      aria-label={`Turn ${number}`}
      // React also hands up the clicks in a dialog that the turn opened.
      onClick={({ currentTarget, target }) => currentTarget.contains(target as Node) && onSelect()}
      className={cn(
        "group flex flex-col gap-2 border-b border-l-2 py-3 pr-3 pl-2.5",
        selected ? "border-l-accent bg-canvas" : "cursor-pointer border-l-transparent hover:bg-canvas",
      )}
    >
      {text && <UserBubble text={text} byline={saved && userByline(saved)} />}
      <div className="flex flex-wrap items-start gap-1">
        <div className="flex min-h-6 min-w-0 flex-wrap items-center gap-1">
          <button
            type="button"
            aria-label={`Show the trace of turn ${number}`}
            aria-current={selected}
            className={cn("mr-1 rounded font-medium text-xs", selected ? "text-accent" : "text-faint")}
          >
            Turn {number}
          </button>
          {trace.selection && (
            <TurnChips
              selection={trace.selection}
              remember={trace.end?.remember}
              ended={saved ? endedOn(saved.trace, previous?.trace) : []}
            />
          )}
        </div>
        {actions}
      </div>
      {children}
    </li>
  );
}

interface SavedTurnProps {
  conversation: Conversation;
  turn: Turn;
  selected: boolean;
  /** Another turn is running. */
  busy: boolean;
}

/** Memoized, so that a streaming reply redraws only its own turn. */
const SavedTurn = memo(function SavedTurn({
  conversation,
  turn,
  selected,
  busy,
}: SavedTurnProps): ReactElement {
  const { id, turns } = conversation;
  return (
    <TurnItem
      turn={turn}
      saved={turn}
      previous={turns[turn.number - 2]}
      selected={selected}
      onSelect={() => showAddress(conversationHref(id, turn.number))}
      actions={<TurnActions conversation={conversation} turn={turn} shown={selected} disabled={busy} />}
    >
      <SavedReply turn={turn} last={!busy && turn === turns.at(-1)} />
    </TurnItem>
  );
});

interface TranscriptProps {
  conversation: Conversation | undefined;
  /** The saved turns before the live one. */
  turns: readonly Turn[];
  page: TurnPage;
  live: LiveTurn | undefined;
  selected: number;
  onSelect: (number: number) => void;
}

export function Transcript({
  conversation,
  turns,
  page,
  live,
  selected,
  onSelect,
}: TranscriptProps): ReactElement {
  return (
    // A reversed column stays at its end while a reply grows, unless the reader has scrolled away.
    <div className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
      <div className="mb-auto">
        {page.first === 1 && conversation?.opening && (
          <div className="border-b p-3">
            <AgentBubble text={conversation.opening} byline="The agent spoke first" />
          </div>
        )}
        <ol>
          {conversation &&
            turns
              .slice(page.first - 1, page.last)
              .map((turn) => (
                <SavedTurn
                  key={turn.number}
                  conversation={conversation}
                  turn={turn}
                  selected={turn.number === selected}
                  busy={live !== undefined}
                />
              ))}
          {live?.number === page.last && (
            <TurnItem
              key={live.number}
              turn={live}
              selected={live.number === selected}
              onSelect={() => onSelect(live.number)}
            >
              <LiveReply trace={live.trace} />
            </TurnItem>
          )}
        </ol>
      </div>
    </div>
  );
}
