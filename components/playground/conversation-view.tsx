import dynamic from "next/dynamic";
import { type ReactElement, useRef } from "react";
import { EditBehavior } from "@/components/trace/stage";
import type { Conversation } from "@/db/conversation-store";
import type { Workspace } from "@/lib/domain/snapshot";
import { SampleMessages, StageGuide } from "./introduction";
import { conversationHref, type Setup, showAddress, showParameter, usePlaygroundLocation } from "./location";
import { NextTurn, type NextTurnHandle } from "./next-turn";
import { OriginLine } from "./origin-line";
import { SetupPickers } from "./setup-pickers";
import { Timeline } from "./timeline";
import { Transcript } from "./transcript";
import { TurnPager } from "./turn-pager";
import { pagesOf } from "./turn-pages";
import { TurnTrace } from "./turn-trace";
import { useSendTurn } from "./use-send-turn";

const BehaviorSheet = dynamic(async () => (await import("./behavior-sheet")).BehaviorSheet, { ssr: false });

interface ConversationViewProps {
  id: string;
  workspace: Workspace;
  setup: Setup;
  onPick: (setup: Setup) => void;
  /** Absent until it is saved. */
  conversation: Conversation | undefined;
}

function edit(behaviorId: string | null): void {
  showParameter("edit", behaviorId);
}

export function ConversationView({
  id,
  workspace,
  setup,
  onPick,
  conversation,
}: ConversationViewProps): ReactElement {
  const { turn: requestedTurn, editing } = usePlaygroundLocation();
  const sender = useSendTurn(id);
  const { live } = sender;
  const nextTurn = useRef<NextTurnHandle>(null);

  const turns = conversation?.turns.filter(({ number }) => !live || number < live.number) ?? [];
  const last = live?.number ?? turns.length;
  const selected = turns.find(({ number }) => number === requestedTurn)?.number ?? last;
  const pages = pagesOf(last);
  const page = pages.find((one) => selected <= one.last) ?? { first: 1, last };
  const service = workspace.services.find((item) => item.id === setup.service_id)?.content;
  const edited = workspace.behaviors.find((item) => item.id === editing);

  function select(turn: number): void {
    if (conversation) showAddress(conversationHref(id, turn));
  }

  return (
    <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,43fr)_minmax(0,57fr)]">
      <section aria-label="Conversation" className="flex min-h-0 flex-col border-r">
        <SetupPickers
          workspace={workspace}
          setup={setup}
          onPick={onPick}
          begun={conversation !== undefined}
          disabled={live !== undefined}
        />
        {conversation && <OriginLine conversation={conversation} workspace={workspace} />}
        <TurnPager pages={pages} page={page} onSelect={select} />
        {last === 0 && !conversation?.script.length ? (
          <SampleMessages
            messages={service?.sample_messages ?? []}
            onPick={(text) => nextTurn.current?.say(text)}
          />
        ) : (
          <Transcript
            conversation={conversation}
            turns={turns}
            page={page}
            live={live}
            selected={selected}
            onSelect={select}
          />
        )}
        <NextTurn
          ref={nextTurn}
          id={id}
          setup={setup}
          service={service}
          conversation={conversation}
          sender={sender}
        />
      </section>
      <section aria-label="Trace" className="flex min-h-0 flex-col">
        {last === 0 ? (
          <StageGuide />
        ) : (
          <EditBehavior value={conversation && edit}>
            <TurnTrace id={id} number={selected} live={selected === live?.number ? live.trace : undefined} />
          </EditBehavior>
        )}
        {conversation && (
          <Timeline
            conversation={conversation}
            first={page.first}
            last={Math.min(page.last, turns.length)}
            selected={selected}
          />
        )}
      </section>
      {conversation && edited && (
        <BehaviorSheet
          key={edited.id}
          behavior={edited}
          workspace={workspace}
          conversation={conversation}
          onClose={() => edit(null)}
        />
      )}
    </div>
  );
}
