import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { succeeded } from "@/components/data/api";
import { foldEvent, type Trace, type TurnEvent } from "@/lib/domain/trace";
import type { TurnRequest } from "@/lib/playground/play-turn";
import { conversationApi, KEYS } from "./conversation-data";
import { streamTurn } from "./stream-turn";

export interface LiveTurn {
  number: number;
  text: string;
  trace: Partial<Trace>;
}

interface Outcomes {
  onSaved: () => void;
  onFailed: () => void;
}

interface TurnSender {
  /** The turn that is running, as far as it has come. */
  live: LiveTurn | undefined;
  error: Error | null;
  send: (request: TurnRequest, outcomes: Outcomes) => void;
  stop: () => void;
}

export function useSendTurn(id: string): TurnSender {
  const client = useQueryClient();
  const [live, setLive] = useState<LiveTurn>();
  const connection = useRef<AbortController>(undefined);
  useEffect(() => () => connection.current?.abort(), []);

  async function run(request: TurnRequest): Promise<void> {
    let turn: LiveTurn = { number: request.after_turn + 1, text: request.text, trace: {} };
    function onEvent(event: TurnEvent): void {
      turn = { ...turn, trace: foldEvent(turn.trace, event) };
      setLive(turn);
    }
    setLive(turn);
    connection.current = new AbortController();
    const queryKey = KEYS.conversation(id);
    try {
      const conversation = await streamTurn(id, request, { signal: connection.current.signal, onEvent });
      await client.cancelQueries({ queryKey });
      client.setQueryData(KEYS.trace(id, turn.number), turn.trace);
      client.setQueryData(queryKey, conversation);
    } catch (error) {
      void client.invalidateQueries({ queryKey });
      throw error;
    } finally {
      setLive(undefined);
      void client.invalidateQueries({ queryKey: KEYS.recent });
    }
  }

  const sending = useMutation({ mutationFn: run });
  const stopping = useMutation({
    mutationFn: () => succeeded(conversationApi.stop.$post({ param: { id } })),
    onError: ({ message }) => toast.error(message),
  });
  return {
    live,
    error: sending.error,
    send: (request, { onSaved, onFailed }) =>
      sending.mutate(request, { onSuccess: onSaved, onError: onFailed }),
    stop: () => stopping.mutate(),
  };
}
