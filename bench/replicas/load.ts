import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "simple-statistics";
import ordinary from "@/lib/engine/ordinary-messages.json";

const HEALTH_PAUSE_MS = 50;
/** Far less than `Retry-After` asks for, so that the overload goes on. */
const REFUSED_PAUSE_MS = 100;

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
function sendTurn(url: string, key: string): Promise<Response> {
  const text = `${ordinary.messages[sent++ % ordinary.messages.length]} (${sent})`;
  return fetch(`${url}/api/v1/turns`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ service: "coach", messages: [{ role: "user", text }] }),
  });
}

async function residentMegabytes(url: string): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Math.round(Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]) / 2 ** 20);
}

/** Each caller sends its next turn as soon as it has an answer. `failed` is all but a 200 or a proper refusal. */
export async function load(
  url: string,
  key: string,
  callers: number,
  seconds: number,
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
    while (isOn()) {
      health.push((await timed(() => fetch(`${url}/api/health`))).ms);
      await sleep(HEALTH_PAUSE_MS);
    }
  }
  await Promise.all([probe(), ...Array.from({ length: callers }, call)]);

  return {
    callers,
    "turns/s": Math.round((turns.length * 1000) / (performance.now() - started)),
    "p50 ms": percentile(turns, 0.5),
    "p95 ms": percentile(turns, 0.95),
    ...counts,
    "health p95 ms": percentile(health, 0.95),
    "memory MB": await residentMegabytes(url),
  };
}
