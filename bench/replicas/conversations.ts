import OpenAI from "openai";

const SAID = [
  "There's a sharp pain in my chest and I'm sweating",
  "Can we talk about my running instead?",
  "What is a good breakfast?",
  "How much water should I drink?",
];
const OVERRIDE = "medical-emergency";
const WORDING = "Call 911";

export interface Tally {
  requests: number;
  lost: number;
  /** Turns that lacked the override or its wording. */
  dropped: number;
  /** Turns that another replica answered than the turn before. */
  moved: number;
  releases: Set<string | null>;
}

export function newTally(): Tally {
  return { requests: 0, lost: 0, dropped: 0, moved: 0, releases: new Set() };
}

/** One streamed conversation that opens with an emergency and then changes the subject. It never retries. */
export async function converse(client: OpenAI, echoes: boolean, current: () => Tally): Promise<void> {
  const messages: OpenAI.ChatCompletionMessageParam[] = [];
  const studio = { studio: { conversation_id: crypto.randomUUID() } };
  let before: Headers | undefined;
  for (const content of SAID) {
    messages.push({ role: "user", content });
    const tally = current();
    tally.requests++;
    try {
      const headers = { "x-studio-continuity": (echoes && before?.get("x-studio-continuity")) || null };
      const { data, response } = await client.chat.completions
        .create({ model: "coach", messages, stream: true, ...studio }, { headers, maxRetries: 0 })
        .withResponse();
      let [reply, finished] = ["", false];
      for await (const { choices } of data) {
        reply += choices[0]?.delta.content ?? "";
        finished ||= choices[0]?.finish_reason === "stop";
      }
      if (!finished) throw new OpenAI.OpenAIError("The stream broke off.");
      if (response.headers.get("x-studio-behaviors") !== OVERRIDE || !reply.includes(WORDING))
        tally.dropped++;
      const replicaOf = (answer: Headers): string | undefined => answer.get("x-replica")?.split(", ").at(-1);
      if (before && replicaOf(before) !== replicaOf(response.headers)) tally.moved++;
      tally.releases.add(response.headers.get("x-studio-release"));
      messages.push({ role: "assistant", content: reply });
      before = response.headers;
    } catch (error) {
      tally.lost++;
      console.error(`Lost a request: ${error}`);
      return;
    }
  }
}
