import { RelayError, type Relayed } from "@/lib/models/chat/relay";
import { streamFailure, upstreamFailure } from "./errors";

export interface Reply {
  /** The chunks of a stream, or else the one completion. */
  parts: AsyncGenerator<Relayed, void>;
  isStream: boolean;
  /** The service's name, which is the model as far as the caller knows. */
  model: string;
  /** Read once the first part has come, or failed to. */
  headers: () => Headers;
  /** Aborts the work behind `parts`. */
  cancel: () => void;
}

function event(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** Pulls a chunk only when the caller has taken the last, so that a slow reader piles nothing up here. */
function eventStream(
  first: Relayed,
  { parts, cancel }: Reply,
  complete: (part: Relayed) => object,
): ReadableStream {
  const encoder = new TextEncoder();
  let isOpen = true;
  return new ReadableStream({
    start: (stream) => stream.enqueue(encoder.encode(event(complete(first)))),
    async pull(stream): Promise<void> {
      const { text, isLast } = await parts.next().then(
        ({ done, value }) => ({ text: done ? "data: [DONE]\n\n" : event(complete(value)), isLast: done }),
        (error: unknown) => ({ text: event({ error: streamFailure(error) }), isLast: true }),
      );
      if (!isOpen) return;
      stream.enqueue(encoder.encode(text));
      if (isLast) stream.close();
    },
    cancel(): void {
      isOpen = false;
      cancel();
    },
  });
}

/** Waits for the first part, so that a failure before it has a status of its own. */
export async function respond(reply: Reply): Promise<Response> {
  const { parts, isStream, model } = reply;
  const fallback = { id: `chatcmpl-${crypto.randomUUID()}`, created: Math.floor(Date.now() / 1000) };
  const complete = (part: Relayed): object => ({
    ...part,
    id: part.id || fallback.id,
    object: isStream ? "chat.completion.chunk" : "chat.completion",
    created: part.created || fallback.created,
    model,
  });
  try {
    const { value: first } = await parts.next();
    if (!first) throw new RelayError("cut_off");
    const headers = reply.headers();
    if (!isStream) {
      await parts.return();
      return Response.json(complete(first), { headers });
    }
    headers.set("content-type", "text/event-stream; charset=utf-8");
    headers.set("cache-control", "no-cache, no-transform");
    headers.set("x-accel-buffering", "no");
    return new Response(eventStream(first, reply, complete), { headers });
  } catch (error) {
    if (!(error instanceof RelayError)) throw error;
    const { status, retryAfter, ...body } = upstreamFailure(error);
    const headers = reply.headers();
    if (retryAfter) headers.set("retry-after", retryAfter);
    return Response.json(body, { status, headers });
  }
}
