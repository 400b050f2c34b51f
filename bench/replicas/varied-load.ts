import { setTimeout as sleep } from "node:timers/promises";
import { EMERGENCY } from "./conversations";
import { freshMessage } from "./load";

const CALLERS = 4;
const TALK_TURNS = 4;
const BURST = 24;

type Send = (route: string, body: object, leavesEarly?: boolean) => Promise<void>;

function messages(count: number): string[] {
  return Array.from({ length: count }, freshMessage);
}

function turn(send: Send, texts: readonly string[]): Promise<void> {
  const history = texts.map((text, at) => ({ role: at % 2 ? "assistant" : "user", text }));
  return send("/api/v1/turns", { service: "coach", messages: history });
}

async function talk(send: Send, opening: string, studio: object, leavesEarly = false): Promise<void> {
  const history: object[] = [];
  for (const content of [opening, ...messages(TALK_TURNS - 1)]) {
    history.push({ role: "user", content });
    await send(
      "/v1/chat/completions",
      { model: "coach", messages: history, stream: true, studio },
      leavesEarly,
    );
    history.push({ role: "assistant", content: freshMessage() });
  }
}

const named = (): object => ({ conversation_id: crypto.randomUUID() });

/** Each with how often it comes: once in so many rounds. */
const KINDS: [every: number, run: (send: Send) => Promise<unknown>][] = [
  [1, (send) => turn(send, messages(1))],
  [1, (send) => talk(send, freshMessage(), named())],
  [2, (send) => talk(send, freshMessage(), {})],
  [3, (send) => talk(send, EMERGENCY, named())],
  [5, (send) => talk(send, freshMessage(), named(), true)],
  [5, (send) => send("/api/v1/turns", { service: "none such", messages: [] })],
  [7, (send) => turn(send, messages(21))],
  [11, (send) => turn(send, [messages(120).join(". ")])],
  [13, (send) => Promise.all(messages(BURST).map((text) => turn(send, [text])))],
];

/**
 * Single turns, streamed conversations with and without an id, emergencies, callers who leave, bad requests, histories
 * to replay, long messages and bursts, at about `rate` requests a second. Gives how many got each status.
 */
export async function variedLoad(
  url: string,
  key: string,
  seconds: number,
  rate: number,
): Promise<Record<number, number>> {
  const started = performance.now();
  const counts: Record<number, number> = {};
  let [rounds, sent] = [0, 0];
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const send: Send = async (route, body, leavesEarly) => {
    sent++;
    const response = await fetch(url + route, { method: "POST", headers, body: JSON.stringify(body) });
    counts[response.status] = (counts[response.status] ?? 0) + 1;
    await (leavesEarly ? response.body?.cancel() : response.arrayBuffer());
  };
  async function call(): Promise<void> {
    while (performance.now() - started < seconds * 1000) {
      const round = ++rounds;
      for (const [every, run] of KINDS) if (round % every === 0) await run(send);
      await sleep(Math.max(0, started + (1000 * sent) / rate - performance.now()));
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, call));
  return counts;
}
