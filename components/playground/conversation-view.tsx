import { useIsMutating } from "@tanstack/react-query";
import { type ReactElement, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import type { Conversation } from "@/db/conversation-store";
import type { Workspace } from "@/lib/domain/snapshot";
import { Composer } from "./composer";
import { KEYS } from "./conversation-data";
import { HeldOverrides } from "./held-overrides";
import { SampleMessages, StageGuide } from "./introduction";
import { conversationHref, type Setup, showAddress, usePlaygroundLocation } from "./location";
import { SetupPickers } from "./setup-pickers";
import { Transcript } from "./transcript";
import { TurnTrace } from "./turn-trace";
import { useSendTurn } from "./use-send-turn";

interface ConversationViewProps {
  id: string;
  workspace: Workspace;
  setup: Setup;
  /** Absent until the first turn is saved. */
  conversation: Conversation | undefined;
}

export function ConversationView({
  id,
  workspace,
  setup,
  conversation,
}: ConversationViewProps): ReactElement {
  const { service_id, persona_id } = setup;
  const { turn: requestedTurn } = usePlaygroundLocation();
  const { live, error, send, stop } = useSendTurn(id);
  const changing = useIsMutating({ mutationKey: KEYS.conversation(id) }) > 0;
  const [draft, setDraft] = useState("");
  const composer = useRef<HTMLTextAreaElement>(null);

  const turns = conversation?.turns.filter(({ number }) => !live || number < live.number) ?? [];
  const last = live?.number ?? turns.length;
  const selected = turns.find(({ number }) => number === requestedTurn)?.number ?? last;
  const service = workspace.services.find((item) => item.id === service_id)?.content;

  function select(turn?: number): void {
    if (conversation) showAddress(conversationHref(id, turn));
  }

  function sendText(text: string): void {
    select();
    composer.current?.focus();
    send(
      { text, service_id, persona_id, after_turn: turns.length },
      {
        onSaved: () => !conversation && showAddress(conversationHref(id)),
        onFailed: () => setDraft((typedSince) => (typedSince ? `${text}\n${typedSince}` : text)),
      },
    );
  }

  function sendDraft(): void {
    setDraft("");
    sendText(draft.trim());
  }

  return (
    <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,43fr)_minmax(0,57fr)]">
      <section aria-label="Conversation" className="flex min-h-0 flex-col border-r">
        <SetupPickers workspace={workspace} setup={setup} begun={last > 0} disabled={live !== undefined} />
        {last === 0 ? (
          <SampleMessages messages={service?.sample_messages ?? []} onPick={sendText} />
        ) : (
          <Transcript turns={turns} live={live} selected={selected} onSelect={select} />
        )}
        <div className="flex shrink-0 flex-col gap-2 border-t p-3">
          {conversation && !live && <HeldOverrides conversation={conversation} />}
          {error && (
            <Notice tone="danger" title="Your message was not sent">
              {error.message}
            </Notice>
          )}
          <Composer
            ref={composer}
            value={draft}
            onChange={setDraft}
            onSend={changing ? undefined : sendDraft}
            onStop={live && stop}
          />
        </div>
      </section>
      <section aria-label="Trace" className="flex min-h-0 flex-col">
        {last === 0 ? (
          <StageGuide />
        ) : (
          <TurnTrace id={id} number={selected} live={selected === live?.number ? live.trace : undefined} />
        )}
      </section>
    </div>
  );
}
