import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, succeeded } from "@/components/data/api";
import type { Amendment } from "@/db/conversation-store";
import type { PlaygroundEvent, ProgressEvent, TurnRequest } from "@/lib/playground/play-turn";
import { conversationApi } from "./conversation-data";

type Failed = { type: "failed"; detail: string; status: number };

function isFailed(event: { type: string }): event is Failed {
  return event.type === "failed";
}

/** Each call of the result gives a route's next event. It throws on `failed`, and if the stream has ended. */
function serverEvents<Event extends { type: string }>({
  body,
}: Pick<Response, "body">): () => Promise<Exclude<Event, Failed>> {
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  return async () => {
    const message = await reader?.read().catch(() => undefined);
    if (!message?.value) throw new ApiError("The connection to the studio's server broke. Try again.", 0);
    const event: Exclude<Event, Failed> | Failed = JSON.parse(message.value.data);
    if (isFailed(event)) throw new ApiError(event.detail, event.status);
    return event;
  };
}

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
