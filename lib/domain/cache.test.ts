import { expect, test, vi } from "vitest";
import { cached, cachedOnceDone, perObject } from "./cache";

test("a value is made once for each object, even when it is undefined", () => {
  const make = vi.fn((_owner: object) => undefined);
  const [valueFor, first] = [perObject(make), {}];
  for (const owner of [first, first, {}]) valueFor(owner);
  expect(make).toHaveBeenCalledTimes(2);
});

test("callers share work that is under way, and work that failed is tried again", async () => {
  const store = new Map<string, Promise<string>>();
  const failing = cached(store, "key", () => Promise.reject(new Error("down")));
  expect(cached(store, "key", async () => "unused")).toBe(failing);
  await expect(failing).rejects.toThrow("down");
  expect(await cached(store, "key", async () => "back")).toBe("back");
});

test("where only finished work is kept, nobody waits for another caller", async () => {
  const store = new Map<string, string>();
  void cachedOnceDone(store, "key", () => new Promise<string>(() => undefined));
  expect(await cachedOnceDone(store, "key", async () => "own")).toBe("own");
  expect(await cachedOnceDone(store, "key", async () => "unused")).toBe("own");
});
