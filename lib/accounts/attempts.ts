import { LRUCache } from "lru-cache";
import type { Database } from "@/db/database";
import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";

/**
 * Limits go by account, not by the caller's network address, which a proxy hides and a header can forge.
 * The overall one stops strangers from trying a common password on every account.
 */
export const ATTEMPTS = {
  account: { most: 5, seconds: 300 },
  overall: { most: 60, seconds: 60 },
};

interface Window {
  count: number;
  endsAt: number;
}

const OVERALL = "*";
const windowsOf = perObject(() => new LRUCache<string, Window>({ max: 10_000 }));

function openWindow(windows: LRUCache<string, Window>, key: string): Window {
  const { most, seconds } = key === OVERALL ? ATTEMPTS.overall : ATTEMPTS.account;
  const known = windows.get(key);
  const window =
    known && known.endsAt > Date.now() ? known : { count: 0, endsAt: Date.now() + seconds * 1000 };
  windows.set(key, window);
  if (window.count < most) return window;
  const minutes = Math.ceil((window.endsAt - Date.now()) / 60_000);
  throw new StudioError(
    "rate_limited",
    `Too many attempts. Try again in ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`,
  );
}

/** Each has its own count for an account, so that a stranger's guesses never lock its owner out. */
export type Caller = "stranger" | "known_browser" | "session";

/** Runs a password check, unless too many have failed. It counts from its start, so that parallel guesses do too. */
export async function limitAttempts<Result>(
  database: Database,
  { email, caller }: { email: string; caller: Caller },
  check: () => Promise<Result>,
): Promise<Result> {
  const windows = windowsOf(database);
  const key = `${caller} ${email}`;
  const counting = (caller === "stranger" ? [OVERALL, key] : [key]).map((one) => openWindow(windows, one));
  for (const window of counting) window.count++;
  const result = await check();
  for (const window of counting) window.count--;
  windows.delete(key);
  return result;
}
