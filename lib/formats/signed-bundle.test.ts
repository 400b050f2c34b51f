import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { readEnvironment } from "@/lib/config/environment";
import { readBundleFile } from "@/lib/runtime/bundle-file";
import { RunningRelease } from "@/lib/runtime/running-release";
import { createStudio, loadExample } from "@/lib/studio/create-studio";
import { liveBundle } from "@/lib/studio/hosting/live-bundles";
import { continuitySecret, replaceSigningKey, signingKey } from "@/lib/studio/hosting/signing-key";
import { importFiles, pastedText } from "@/testing/import-files";
import { scratchFolder, startCli } from "@/testing/run-cli";
import { reviewTeams } from "@/testing/test-review";
import { readWorkspace } from "./read-workspace";
import { liveServiceOf, signBundle, verifyBundle } from "./signed-bundle";

const start = reviewTeams();

it("accepts a key that the pinned one handed over to, and no key that only says so", async () => {
  const { studio } = await start();
  const { database } = studio;
  const [first, secret] = [await signingKey(database), await continuitySecret(database)];
  const before = await liveBundle(studio, "main");
  const later = [await replaceSigningKey(database, "test"), await replaceSigningKey(database, "test")];
  const after = await liveBundle(studio, "main");
  for (const pin of [first.signer, ...later]) expect(verifyBundle(after, "file", [pin])).toEqual(after);
  expect(() => verifyBundle(before, "file", later)).toThrow(/not the pinned signer/);
  expect([liveServiceOf(after).signer, await continuitySecret(database)]).toEqual([first.signer, secret]);

  const { privateKey: key } = generateKeyPairSync("ed25519");
  const claimed = signBundle(liveServiceOf(after), { key, succession: after.signature.succession });
  expect(() => verifyBundle(claimed, "file", [first.signer, ...later])).toThrow(/not the pinned signer/);
  expect(liveServiceOf(claimed).signer).toBe(claimed.signature.signer);
});

it("runs a signed release, and nothing else", async () => {
  const { studio, designer } = await start();
  await designer.save("sleep", { description: "An unpublished draft" });
  const bundle = await liveBundle(studio, "main");
  const text = JSON.stringify(bundle);
  const { signer } = bundle.signature;
  expect(text).not.toContain("An unpublished draft");
  expect(verifyBundle(JSON.parse(text), "file", [signer])).toEqual(bundle);

  const altered = text.replace("Tell them to call 911.", "Say nothing.");
  expect(() => verifyBundle(JSON.parse(altered), "file")).toThrow(/^file: was altered/);
  expect(() => verifyBundle({ ...bundle, extra: 1 }, "file")).toThrow(/was altered/);
  expect(() => verifyBundle({ ...bundle, signature: undefined }, "file")).toThrow(/no valid signature/);
  expect(() => verifyBundle({ format_version: 1, behaviors: [] }, "file")).toThrow(/hold drafts/);

  const live = liveServiceOf(bundle);
  const { privateKey } = generateKeyPairSync("ed25519");
  expect(() => verifyBundle(signBundle(live, { key: privateKey }), "file", [signer])).toThrow(
    /not the pinned signer/,
  );
  const draft = signBundle({ ...live, service: { ...live.service, version: 0 } }, { key: privateKey });
  expect(() => verifyBundle(draft, "file")).toThrow(/is a draft/);

  const imported = await readWorkspace([pastedText(text)]);
  expect(imported.behaviors.map(({ content }) => content)).toEqual(
    bundle.behaviors.map(({ content }) => content),
  );
  await expect(readWorkspace([pastedText(altered)])).rejects.toThrow(/was altered/);
});

it("is read as the newer side of a rollout, with a note", async () => {
  const { studio, designer } = await start();
  const change = await designer.propose("sleep", { action: { instruction: "Suggest a nap." } });
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  const bundle = await liveBundle(studio, "main");
  const { behaviors, said } = await importFiles({ "main.json": JSON.stringify(bundle) });
  expect(behaviors.find(({ name }) => name === "sleep")?.action.instruction).toBe("Suggest a nap.");
  expect(said).toContain("Release 2 is read, and the older release 1 is left out");
});

it("reads a file with a byte-order mark, and tells a damaged one from a draft", async () => {
  const bundle = await liveBundle((await start()).studio, "main");
  const text = JSON.stringify(bundle, null, 2);
  const folder = scratchFolder({ "marked.json": `\uFEFF${text}`, "cut.json": text.slice(0, 500) });
  expect(await readBundleFile(path.join(folder, "marked.json"), [])).toEqual(bundle);
  await expect(readBundleFile(path.join(folder, "cut.json"), [])).rejects.toThrow("is cut short");
});

it("keeps the release that runs when the next needs a model that it lacks", async () => {
  const { studio } = await start();
  const live = liveServiceOf(await liveBundle(studio, "main"));
  const running = new RunningRelease(studio.models);
  await running.swap([live]);
  const swapTo = (models: object) => running.swap([{ ...live, models: { ...live.models, ...models } }]);
  await expect(swapTo({ embedding: "other/model" })).rejects.toThrow(/embedder other\/model/);
  await expect(swapTo({ selector: "judge" })).rejects.toThrow(/selects with judge/);
  expect(running.services).toMatchObject([live]);
});

it("is written by the bundle command", async () => {
  const folder = scratchFolder();
  const studio = await createStudio(path.join(folder, "studio.db"), readEnvironment({}));
  await loadExample(studio);
  const expected = await liveBundle(studio, "pharmacy");
  await studio.close();
  const bundle = (...args: string[]) =>
    startCli(folder, ["bundle", ...args], { STUDIO_DATA_DIR: folder }).finished;
  expect((await bundle("--service", "pharmacy", "--output", "out.json")).stderr).toContain(
    expected.signature.signer,
  );
  expect(JSON.parse(readFileSync(path.join(folder, "out.json"), "utf8"))).toEqual(expected);
  expect(await bundle("--service", "nope")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("coach"),
  });
});
