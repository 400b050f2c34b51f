import { z } from "zod";
import { messageOf } from "@/lib/domain/errors";
import { Client } from "./chat/connection";
import type { EmbedderConfig } from "./embedder";

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
});

export interface RequestLimits {
  timeoutMs: number;
  /** A retry waits out the server's Retry-After, which no timeout cuts short. */
  maxRetries: number;
}

function toUnitLength(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

/** One vector of unit length for each text. What it throws is only the cause, without the key. */
export async function askEmbeddingsServer(
  { model, baseUrl, apiKey }: EmbedderConfig,
  texts: readonly string[],
  { timeoutMs, maxRetries }: RequestLimits,
): Promise<Float32Array[]> {
  const client = new Client({ baseURL: baseUrl, apiKey: apiKey || "none", maxRetries, logLevel: "off" });
  const signal = AbortSignal.timeout(timeoutMs);
  const answer: unknown = await client.embeddings
    // Left to itself the client asks for base64, and turns an answer in floats into zeros.
    .create({ model, input: [...texts], encoding_format: "float" }, { signal })
    .catch((error: unknown) => {
      const cause = signal.aborted ? `no answer in ${timeoutMs / 1000} seconds` : messageOf(error);
      throw new Error((apiKey ? cause.replaceAll(apiKey, "[key]") : cause).replace(/\.$/, ""));
    });
  const rows = answerSchema.safeParse(answer).data?.data;
  if (rows?.length !== texts.length) throw new Error("its answer was not one vector for each text");
  return rows.sort((a, b) => a.index - b.index).map(({ embedding }) => toUnitLength(embedding));
}
