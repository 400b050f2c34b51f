import OpenAI from "openai";
import { z } from "zod";
import { messageOf } from "@/lib/domain/errors";
import type { Embedder, EmbedderConfig } from "../embedder";

const TIMEOUT_MS = 60_000;

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
});

function toUnitLength(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

export function createServerEmbedder({ model, baseUrl, apiKey }: EmbedderConfig): Embedder {
  const client = new OpenAI({ baseURL: baseUrl, apiKey: apiKey ?? "none", maxRetries: 1 });

  function failure(cause: string): Error {
    const shown = apiKey ? cause.replaceAll(apiKey, "[key]") : cause;
    return new Error(
      `The embeddings server did not embed with ${model} (${shown.replace(/\.$/, "")}). Check its address, key and model name on the settings page.`,
    );
  }

  return {
    batchSize: 64,
    async embed(texts): Promise<Float32Array[]> {
      const answer: unknown = await client.embeddings
        // Left to itself the client asks for base64, and turns an answer in floats into zeros.
        .create(
          { model, input: [...texts], encoding_format: "float" },
          { signal: AbortSignal.timeout(TIMEOUT_MS) },
        )
        .catch((error: unknown) => {
          throw failure(messageOf(error));
        });
      const rows = answerSchema.safeParse(answer).data?.data;
      if (rows?.length !== texts.length) throw failure("its answer was not one vector for each text");
      return rows.sort((a, b) => a.index - b.index).map(({ embedding }) => toUnitLength(embedding));
    },
  };
}
