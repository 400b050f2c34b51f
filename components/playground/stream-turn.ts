import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, succeeded } from "@/components/data/api";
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
  const { body } = await succeeded(
    conversationApi.turns.$post({ param: { id }, json }, { init: { signal } }),
  );
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (;;) {
    const message = await reader?.read().catch(() => undefined);
    if (!message?.value)
      throw new ApiError("The connection to the studio's server broke during the turn.", 0);
    const event: PlaygroundEvent = JSON.parse(message.value.data);
    if (event.type === "saved") return event.amendment;
    if (event.type === "failed") throw new ApiError(event.detail, event.status);
    onEvent(event);
  }
}
