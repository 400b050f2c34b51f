import { expect, onTestFinished, test, vi } from "vitest";
import { liveServiceOf } from "@/lib/formats/signed-bundle";
import * as similarity from "@/lib/models/start-similarity";
import { liveBundle } from "@/lib/studio/hosting/live-bundles";
import { signingKey } from "@/lib/studio/hosting/signing-key";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { reviewTeams } from "@/testing/test-review";
import { canEscalate } from "./can-escalate";
import { loadRuntime, type RuntimeOptions } from "./library";

const start = reviewTeams();

test("a bundle that can escalate warns when nothing would deliver", async () => {
  const { studio, ship } = await start();
  const { signer } = await signingKey(studio.database);
  // The library's own worker exists only in a build.
  vi.spyOn(similarity, "startSimilarity").mockImplementation(sharedEmbedder);
  const warn = vi.spyOn(process, "emitWarning").mockReturnValue();
  onTestFinished(() => void vi.restoreAllMocks());
  async function warnings(options: RuntimeOptions = {}) {
    warn.mockClear();
    await (await loadRuntime(await liveBundle(studio, "main"), { signer, ...options })).close();
    return warn.mock.calls;
  }
  const warned = [[expect.stringContaining("deliver"), "BehaviorStudioWarning"]];

  // The turn limit of `overdose` calls a person.
  expect(await warnings()).toEqual(warned);
  expect(await warnings({ deliver: async () => true })).toEqual([]);
  await ship("services/main", { live: { shadow: true } });
  expect(await warnings()).toEqual([]);
});

test("a service can escalate only if something in it calls a person", async () => {
  const { studio, ship } = await start();
  async function withoutOverdose() {
    const live = liveServiceOf(await liveBundle(studio, "main"));
    const behaviors = live.snapshot.behaviors.filter(({ id }) => id !== "overdose");
    return canEscalate({ ...live, snapshot: { ...live.snapshot, behaviors } });
  }
  expect(await withoutOverdose()).toBe(false);
  await ship("sleep", { conduct: { fallback: "escalate" } });
  expect(await withoutOverdose()).toBe(true);
});
