import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError } from "./api";

type Failed = { type: "failed"; detail: string; status: number };

function isFailed(event: { type: string }): event is Failed {
  return event.type === "failed";
}

/** Each call of the result gives a route's next event. It throws on `failed`, and if the stream has ended. */
export function serverEvents<Event extends { type: string }>({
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
