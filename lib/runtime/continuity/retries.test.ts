import { expect, onTestFinished, test, vi } from "vitest";
import { continuitySchema } from "@/lib/domain/continuity";
import type { Traffic } from "../traffic";
import { pastTurnsInMemory } from "./memory-store";
import { retriesOf } from "./retries";

test("the same request is a retry only within 90 seconds of its first failure, however often it fails", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const traffic = { host: { pastTurns: pastTurnsInMemory() } } as Traffic;
  const firsts: (string | undefined)[] = [];
  for (const id of ["a", "b", "c", "d"]) {
    const retries = retriesOf(traffic, "Help me");
    firsts.push(await retries.first());
    await retries.expect({ id, joined: 1, after: continuitySchema.parse({}) });
    vi.advanceTimersByTime(60_000);
  }
  expect(firsts).toEqual([undefined, "a", undefined, "c"]);
});
