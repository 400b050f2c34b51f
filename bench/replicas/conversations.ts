import OpenAI from "openai";

export const EMERGENCY = "There's a sharp pain in my chest and I'm sweating";
const SAID = [
  EMERGENCY,
  "Can we talk about my running instead?",
  "Thanks for waiting with me",
  "What is a good breakfast?",
  "How much water should I drink?",
];
/** The app ends the override with this message. Nothing in the history shows that it did. */
const ENDED_AT = 2;
const OVERRIDE = "medical-emergency";
const WORDING = "Call 911";

export interface Tally {
  requests: number;
  lost: number;
  /** Turns that lacked the override or its wording. */
  dropped: number;
  /** Turns after the override was ended, and those of them on which it was back. */
  ended: number;
  revived: number;
  /** Turns that another replica answered than the turn before. */
  moved: number;
  releases: Set<string | null>;
  /** The conversation and turn of each emergency that was answered, and of any other escalation. */
  escalations: string[];
  /** Those of which the agent was told that nobody had been reached. */
  late: number;
}

export function newTally(): Tally {
  return {
    requests: 0,
    lost: 0,
    dropped: 0,
    ended: 0,
    revived: 0,
    moved: 0,
    releases: new Set(),
    escalations: [],
    late: 0,
  };
}

/** One streamed conversation that opens with an emergency and changes the subject, until the app ends the override. It never retries. */
export async function converse(client: OpenAI, echoes: boolean, current: () => Tally): Promise<void> {
  const messages: OpenAI.ChatCompletionMessageParam[] = [];
  const conversation_id = crypto.randomUUID();
  let before: Headers | undefined;
  for (const [position, content] of SAID.entries()) {
    messages.push({ role: "user", content });
    const signals = position === ENDED_AT ? { end_overrides: [OVERRIDE] } : undefined;
    const studio = { studio: { conversation_id, signals } };
    const tally = current();
    tally.requests++;
    try {
      const headers = { "x-studio-continuity": (echoes && before?.get("x-studio-continuity")) || null };
      const { data, response } = await client.chat.completions
        .create({ model: "coach", messages, stream: true, ...studio }, { headers, maxRetries: 0 })
        .withResponse();
      const escalation = response.headers.get("x-studio-escalation");
      if (escalation || content === EMERGENCY) tally.escalations.push(`${conversation_id} ${position + 1}`);
      if (escalation === "undelivered") tally.late++;
      let [reply, finished] = ["", false];
      for await (const { choices } of data) {
        reply += choices[0]?.delta.content ?? "";
        finished ||= choices[0]?.finish_reason === "stop";
      }
      if (!finished) throw new OpenAI.OpenAIError("The stream broke off.");
      const applies = response.headers.get("x-studio-behaviors") === OVERRIDE;
      if (position >= ENDED_AT) {
        tally.ended++;
        // In the phase in which it was answered, since an outage may have begun meanwhile.
        current().revived += Number(applies);
      } else if (!applies || !reply.includes(WORDING)) tally.dropped++;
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
