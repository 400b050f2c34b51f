import { succeeded } from "@/components/data/api";
import { serverEvents } from "@/components/data/server-events";
import type { Amendment } from "@/db/conversation-store";
import type { PlaygroundEvent, ProgressEvent, TurnRequest } from "@/lib/playground/play-turn";
import { conversationApi } from "./conversation-data";

interface Listener {
  signal: AbortSignal;
  onEvent: (event: ProgressEvent) => void;
}

/** Resolves once the turn is saved. Otherwise throws an error whose message can be shown. */
export async function streamTurn(
  id: string,
  json: TurnRequest,
  { signal, onEvent }: Listener,
): Promise<Amendment> {
  const response = await succeeded(
    conversationApi.turns.$post({ param: { id }, json }, { init: { signal } }),
  );
  const next = serverEvents<PlaygroundEvent>(response);
  for (;;) {
    const event = await next();
    if (event.type === "saved") return event.amendment;
    onEvent(event);
  }
}
