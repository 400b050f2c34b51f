import { RelayError, type Relayed } from "@/lib/models/chat/relay";
import { type OpenAiError, streamFailure, upstreamFailure } from "./errors";
import type { StudioField } from "./studio-field";

/** Puts a reply into the caller's protocol. All but `whole` give the text of a stream's events. */
export interface Writer {
  whole(completion: Relayed): object;
  chunk(chunk: Relayed): string;
  end(): string;
  fail(error: OpenAiError): string;
}

export interface Reply {
  /** The chunks of a stream, or else the one completion. */
  parts: AsyncGenerator<Relayed, void>;
  isStream: boolean;
  writer: Writer;
  /** Read once the first part has come, or failed to. */
  headers: () => Headers;
  /** Goes with the first part, or with the error in its place. */
  studio?: StudioField;
  /** Aborts the work behind `parts`. */
  cancel: () => void;
}

function event(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** `model` is the service's name, which is the model as far as the caller knows. */
export function chatWriter(model: string): Writer {
  const fallback = { id: `chatcmpl-${crypto.randomUUID()}`, created: Math.floor(Date.now() / 1000) };
  const complete = (part: Relayed, object: string): object => ({
    ...part,
    id: part.id || fallback.id,
    object,
    created: part.created || fallback.created,
    model,
  });
  return {
    whole: (completion) => complete(completion, "chat.completion"),
    chunk: (chunk) => event(complete(chunk, "chat.completion.chunk")),
    end: () => "data: [DONE]\n\n",
    fail: (error) => event({ error }),
  };
}

/** Pulls a chunk only when the caller has taken the last, so that a slow reader piles nothing up here. */
function eventStream(first: Relayed, { parts, cancel, writer }: Reply): ReadableStream {
  const encoder = new TextEncoder();
  let isOpen = true;
  return new ReadableStream({
    start: (stream) => stream.enqueue(encoder.encode(writer.chunk(first))),
    async pull(stream): Promise<void> {
      const { text, isLast } = await parts.next().then(
        ({ done, value }) => ({ text: done ? writer.end() : writer.chunk(value), isLast: done }),
        (error: unknown) => ({ text: writer.fail(streamFailure(error)), isLast: true }),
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
  const { parts, isStream, writer, studio } = reply;
  try {
    const { value } = await parts.next();
    if (!value) throw new RelayError("cut_off");
    const first = studio ? { ...value, studio } : value;
    const headers = reply.headers();
    if (!isStream) {
      await parts.return();
      return Response.json(writer.whole(first), { headers });
    }
    headers.set("content-type", "text/event-stream; charset=utf-8");
    headers.set("cache-control", "no-cache, no-transform");
    headers.set("x-accel-buffering", "no");
    return new Response(eventStream(first, reply), { headers });
  } catch (error) {
    if (!(error instanceof RelayError)) throw error;
    const { status, retryAfter, ...body } = upstreamFailure(error);
    const headers = reply.headers();
    if (retryAfter) headers.set("retry-after", retryAfter);
    return Response.json({ ...body, studio }, { status, headers });
  }
}
