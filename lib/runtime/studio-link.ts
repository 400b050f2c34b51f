import { z } from "zod";
import { StudioError } from "@/lib/domain/errors";

const problemSchema = z.object({ detail: z.string() });

const CLOCK_HEADER = "x-studio-clock";
const POST_TIMEOUT_MS = 10_000;

/** By how many ms the sender's clock is behind this one. 0 if it does not say, or time in transit can explain it. */
export function clockLag({ headers }: Request): number {
  const lag = Date.now() - Date.parse(headers.get(CLOCK_HEADER) ?? "");
  return lag < 0 || lag >= POST_TIMEOUT_MS ? lag : 0;
}

/** A replica's line to its studio, with a runtime key. */
export interface StudioLink {
  url: string;
  /** POSTs JSON to `/api/v1/replicas` + `path`, and gives the JSON answer. Any failure throws `unavailable`. */
  post(path: string, body: unknown, timeoutMs?: number): Promise<unknown>;
}

export function linkToStudio(url: string, key: string): StudioLink {
  const base = url.replace(/\/+$/, "");
  return {
    url: base,
    async post(path, body, timeoutMs = POST_TIMEOUT_MS) {
      const response = await fetch(`${base}/api/v1/replicas${path}`, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          authorization: `Bearer ${key}`,
          [CLOCK_HEADER]: new Date().toISOString(),
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      }).catch((cause: unknown) => {
        throw new StudioError("unavailable", `The studio at ${base} does not answer.`, { cause });
      });
      const answer: unknown = await response.json().catch(() => undefined);
      if (response.ok) return answer;
      const detail = problemSchema.safeParse(answer).data?.detail ?? "";
      throw new StudioError(
        "unavailable",
        `The studio at ${base} answered ${response.status}. ${detail}`.trim(),
      );
    },
  };
}
