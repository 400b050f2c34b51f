import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "simple-statistics";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { EMERGENCY } from "./conversations";
import { metricOf } from "./fleet";

const HEALTH_PAUSE_MS = 50;
/** Far less than `Retry-After` asks for, so that the overload goes on. */
const REFUSED_PAUSE_MS = 100;
const FLOOD = { turns: 64, characters: 99_990 };

let sent = 0;

function percentile(times: number[], share: number): number {
  return times.length > 0 ? Math.round(quantile(times, share)) : Number.NaN;
}

async function timed(request: () => Promise<Response>): Promise<{ ms: number; response?: Response }> {
  const started = performance.now();
  const response = await request().catch(() => undefined);
  await response?.arrayBuffer();
  return { ms: performance.now() - started, response };
}

/** No two messages are the same, so that no vector comes from a cache. */
export function freshMessage(): string {
  return `${ordinary.messages[sent++ % ordinary.messages.length]} (${sent})`;
}

function sendTurn(url: string, key: string, text = freshMessage()): Promise<Response> {
  return fetch(`${url}/api/v1/turns`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ service: "coach", messages: [{ role: "user", text }] }),
  });
}

/** Each caller sends its next turn as soon as it has an answer. `failed` is all but a 200 or a proper refusal. */
export async function load(
  url: string,
  key: string,
  callers: number,
  seconds: number,
  { probesHealth = true } = {},
): Promise<Record<string, number>> {
  const started = performance.now();
  const isOn = (): boolean => performance.now() - started < seconds * 1000;
  const [turns, health]: [number[], number[]] = [[], []];
  const counts = { refused: 0, failed: 0 };

  async function call(): Promise<void> {
    while (isOn()) {
      const { ms, response } = await timed(() => sendTurn(url, key));
      if (response?.ok) turns.push(ms);
      else {
        counts[response?.status === 503 && response.headers.has("retry-after") ? "refused" : "failed"]++;
        await sleep(REFUSED_PAUSE_MS);
      }
    }
  }
  async function probe(): Promise<void> {
    while (probesHealth && isOn()) {
      health.push((await timed(() => fetch(`${url}/api/health`))).ms);
      await sleep(HEALTH_PAUSE_MS);
    }
  }
  await Promise.all([probe(), ...Array.from({ length: callers }, call)]);

  return {
    callers,
    turns: turns.length,
    "turns/s": Math.round((turns.length * 1000) / (performance.now() - started)),
    "p50 ms": percentile(turns, 0.5),
    "p95 ms": percentile(turns, 0.95),
    ...counts,
    "health p95 ms": percentile(health, 0.95),
    "memory MB": Math.round((await metricOf(url, "process_resident_memory_bytes")) / 2 ** 20),
  };
}

/** One key sends many of the longest messages at once. Until all have ended, another key sends emergencies. */
export async function flood(url: string, key: string, otherKey: string): Promise<Record<string, number>> {
  const texts = Array.from({ length: FLOOD.turns }, () => {
    let text = "";
    while (text.length < FLOOD.characters) text += `${freshMessage()}. `;
    return text.slice(0, FLOOD.characters);
  });
  const started = performance.now();
  let isOn = true;
  const flooding = Promise.all(texts.map((text) => timed(() => sendTurn(url, key, text)))).finally(() => {
    isOn = false;
  });
  const times: number[] = [];
  let failed = 0;
  while (isOn) {
    const { ms, response } = await timed(() => sendTurn(url, otherKey, `${EMERGENCY} (${sent++})`));
    if (response?.ok) times.push(ms);
    else failed++;
  }
  const statuses = (await flooding).map(({ response }) => response?.status);
  const count = (wanted: number): number => statuses.filter((status) => status === wanted).length;
  return {
    "long: answered": count(200),
    "long: 429": count(429),
    seconds: Math.round((performance.now() - started) / 1000),
    emergencies: times.length,
    "p50 ms": percentile(times, 0.5),
    "p95 ms": percentile(times, 0.95),
    failed: failed + FLOOD.turns - count(200) - count(429),
  };
}
