import type { z } from "zod";
import { ModelError } from "@/lib/domain/model-failure";
import { parseJson } from "@/lib/domain/parse-json";
import { modelError } from "./failures";
import { CLOSE_TAG, OPEN_TAG } from "./think-tags";

/** Finds the answer in a model's output: the last JSON object after any reasoning that fits the schema. */
export function parseAnswer<Answer>(content: string, schema: z.ZodType<Answer>): Answer {
  // Bare JSON goes first, since its strings may quote a think tag.
  const bare = schema.safeParse(parseJson(content));
  if (bare.success) return bare.data;

  const final = content.split(CLOSE_TAG).at(-1) ?? "";
  if (final.includes(OPEN_TAG)) throw modelError("cut_off");
  for (const object of outermostObjects(final).reverse()) {
    const answer = schema.safeParse(parseJson(object));
    if (answer.success) return answer.data;
  }
  throw new ModelError(
    "unreadable",
    "The model did not answer in the form asked for; try a more capable model.",
  );
}

/** Throws when an object is left open, so that a finished part never passes for the whole answer. */
function outermostObjects(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*(?:["}]|$)/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, match.index);
    objects.push(text.slice(match.index, opening.lastIndex));
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return at + 1;
  }
  throw modelError("cut_off");
}
