import { APIError } from "openai";
import { z } from "zod";
import { ModelError } from "@/lib/domain/model-failure";
import { modelError } from "./failures";

const callSchema = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
});

const partSchema = z.object({
  tool_calls: z.array(callSchema).nullish(),
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  reasoning: z.string().nullish().catch(null),
  reasoning_content: z.string().nullish().catch(null),
});

const bodySchema = z.object({
  error: z.union([z.looseObject({}), z.string().transform((message) => ({ message }))]).nullish(),
  choices: z
    .array(
      z.object({
        message: partSchema.nullish(),
        delta: partSchema.nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
});

/** A tool call, or as much of it as one chunk holds. */
export interface CallPiece {
  index: number;
  id: string;
  name: string;
  arguments: string;
}

export interface Choice {
  calls: CallPiece[];
  content: string;
  reasoning: string;
  finishReason: string | null;
}

/** The first choice of a completion or of a stream's chunk, if any. Throws when a 200 carries a failure. */
export function readChoice(body: unknown): Choice | null {
  const parsed = bodySchema.safeParse(body);
  if (!parsed.success) throw modelError("unreadable");
  if (parsed.data.error) throw new APIError(undefined, parsed.data.error, undefined, undefined);

  const choice = parsed.data.choices?.[0];
  if (!choice) return null;
  const part = choice.delta ?? choice.message;
  if (part?.refusal || choice.finish_reason === "content_filter") throw modelError("filtered");
  if (choice.finish_reason === "error") {
    throw new ModelError("rejected", "The model server failed partway through its answer; try again.");
  }
  return {
    calls: (part?.tool_calls ?? []).map((call, position) => ({
      index: call.index ?? position,
      id: call.id ?? "",
      name: call.function?.name ?? "",
      arguments: call.function?.arguments ?? "",
    })),
    content: part?.content ?? "",
    reasoning: part?.reasoning || part?.reasoning_content || "",
    finishReason: choice.finish_reason || null,
  };
}
