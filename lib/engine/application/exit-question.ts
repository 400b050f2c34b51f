import type { Similarity } from "../ports";
import type { ApplicationInput, Chosen } from "./application-input";
import { inline } from "./template";

export interface ExitQuestion {
  behavior: Chosen;
  text: string;
}

/**
 * A yes must mean that the exit holds, so the question quotes a statement of it: the exit phrase nearest to
 * what the user said, which is in the user's own voice, or else the condition.
 */
export function exitQuestions(
  { applied, messages }: ApplicationInput,
  similarity: Similarity,
): Promise<ExitQuestion[]> {
  const said = messages.at(-1)?.text ?? "";
  async function ask(behavior: Chosen): Promise<ExitQuestion> {
    const { phrases, condition } = behavior.content.exit;
    const cosines = phrases.length > 1 ? await similarity.cosines([said], phrases) : Float32Array.of(1);
    const statement = phrases[cosines.indexOf(Math.max(...cosines))] ?? (condition || "This is resolved");
    const quote = inline(statement).replace(/[.!]+$/, "");
    return { behavior, text: `Before we move on, yes or no: is this true for you? "${quote}."` };
  }
  return Promise.all(applied.filter(({ confirmsExit }) => confirmsExit).map(ask));
}
