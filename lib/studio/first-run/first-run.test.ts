import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { addPerson } from "@/db/account-store";
import { markAsSample, workspaceKind } from "@/db/installation-store";
import { readEnvironment } from "@/lib/config/environment";
import { PERSON_ROLES } from "@/lib/domain/account";
import { createStudio } from "@/lib/studio/create-studio";
import { scratchFolder } from "@/testing/run-cli";
import { ADMIN, blankStudios } from "@/testing/test-accounts";
import { cookieHeader } from "@/testing/test-studio";
import { ownWorkspaceSchema, startOwnWorkspace } from "./own-workspace";
import { canBeSample, makeSample } from "./sample";
import { entryLink, needsSetupLink, openSetupLink } from "./setup-link";

const blank = blankStudios();

test("the sample is whole for its first caller: a release, a turn, and a change with an overlap", async () => {
  const { studio, starter, caller } = await blank();
  const visitor = await starter();
  await visitor.post("/first-run/example");
  expect((await caller()("GET", "/api/health")).status).toBe(200);
  expect(await visitor.get("/session")).toMatchObject({ workspace: "sample", landing: "/playground/sample" });
  const { turns } = await visitor.get("/conversations/sample");
  expect(turns).toHaveLength(1);
  expect(turns[0].trace.selection.selected.length).toBeGreaterThan(0);
  expect((await studio.live())?.number).toBe(1);

  const change = JSON.stringify(await visitor.get("/changes/1"));
  expect(change).toContain('"author":"designer@example.com"');
  const findings = JSON.stringify(await visitor.get("/findings"));
  expect(findings).toMatch(/nicotine-craving.{0,300}quit-smoking|quit-smoking.{0,300}nicotine-craving/);

  for (const role of PERSON_ROLES) {
    await visitor.post("/sample/sign-in", { role });
    expect((await visitor.get("/session")).person).toMatchObject({ role, email: `${role}@example.com` });
  }
  await expect(visitor.post("/sample/sign-in", { role: "runtime" })).rejects.toThrow(/^400/);

  const before = await studio.workspace();
  await makeSample(studio);
  await studio.firstRun.preparing;
  expect(await studio.workspace()).toBe(before);
  expect((await visitor.get("/sample/export")).text).toContain("nicotine-craving");

  await visitor.post("/sample/sign-in", { role: "reviewer" });
  const { items } = await visitor.get("/changes/1");
  const verdict = { decision: "approved", reason: "I read it.", items };
  await expect(visitor.post("/changes/1/verdicts", verdict)).rejects.toThrow(/^409 .*false alarm/);
  const [{ false_alarms }] = await visitor.get("/changes/1/overrides");
  await visitor.post("/changes/1/verdicts", { ...verdict, false_alarms: false_alarms.length });
  expect((await visitor.post("/changes/1/publication")).number).toBe(2);

  const founder = await starter();
  await founder.post("/first-run/workspace", ADMIN);
  expect((await founder.get("/workspace")).behaviors).toEqual([]);
  expect((await founder.get("/people")).people).toMatchObject([{ email: ADMIN.email, role: "admin" }]);
  await expect(visitor.get("/workspace")).rejects.toThrow(/^401/);
  await expect(visitor.post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
}, 120_000);

test("an own workspace has no one-click sign-in, and never becomes the sample or gets a second founder", async () => {
  const { studio, client, starter } = await blank();
  const owner = await starter();
  await expect(owner.post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
  const founders = await Promise.allSettled(
    [ADMIN, { ...ADMIN, email: "b@example.com" }].map((admin) => owner.post("/first-run/workspace", admin)),
  );
  expect(founders.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expect(client().post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
  await expect(client().post("/first-run/example")).rejects.toThrow(/^409/);
  await expect(client().post("/first-run/workspace", ADMIN)).rejects.toThrow(/^409/);
  expect(await canBeSample(studio)).toBe(false);
});

test.each([{ STUDIO_HOST: "0.0.0.0" }, { STUDIO_URL: "https://studio.test" }])(
  "with %j there is no sample",
  async (variables) => {
    const { studio, starter } = await blank(variables);
    const admin = await starter();
    expect(await admin.get("/session")).toMatchObject({ offers_example: false, needs_setup_link: false });
    await expect(admin.post("/first-run/example")).rejects.toThrow(/^409/);
    await admin.post("/first-run/workspace", ADMIN);
    await admin.get("/workspace");

    await markAsSample(studio.database);
    await expect(admin.post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^403 .*loopback only/);
  },
);

test("a request from this machine gets neither the first run nor the sample without the printed link", async () => {
  const { studio, client, starter, headersFor } = await blank();
  const refusal = /^403 Open the link/;
  const stranger = client();
  await expect(stranger.post("/setup-link", { token: "guess" })).rejects.toThrow(refusal);
  await expect(stranger.post("/first-run/example")).rejects.toThrow(refusal);
  await expect(stranger.post("/first-run/workspace", ADMIN)).rejects.toThrow(refusal);

  await markAsSample(studio.database);
  await addPerson(studio.database, { ...ADMIN, role: "admin" }, "example");
  const ofAnotherStudio = await (await blank()).starter();
  for (const caller of [stranger, client(ofAnotherStudio.headers), client(await headersFor("viewer"))]) {
    expect(await caller.get("/session")).toMatchObject({ needs_setup_link: true });
    await expect(caller.post("/sample/sign-in", { role: "admin" })).rejects.toThrow(refusal);
    await expect(caller.post("/first-run/workspace", ADMIN)).rejects.toThrow(refusal);
  }
  const owner = await starter();
  await owner.post("/sample/sign-in", { role: "admin" });
  expect((await owner.get("/session")).person.role).toBe("admin");
});

test("each start has a new link until there is an admin, and a browser that opened one needs no other", async () => {
  const file = path.join(scratchFolder(), "studio.db");
  const { similarity } = (await blank()).studio.models;
  const url = "http://127.0.0.1:3000";
  const first = await createStudio(file, readEnvironment({}), () => similarity);
  const [page, token = ""] = (await entryLink(first, "http://0.0.0.0:3000")).split("#");
  expect(page).toBe(`${url}/welcome`);
  const browser = new Headers(cookieHeader(await openSetupLink(first, token)));
  await first.close();

  const second = await createStudio(file, readEnvironment({}), () => similarity);
  onTestFinished(() => second.close());
  await expect(openSetupLink(second, token)).rejects.toThrow("when it last started");
  expect(await needsSetupLink(second, browser)).toBe(false);
  await startOwnWorkspace(second, ownWorkspaceSchema.parse(ADMIN));
  expect(await entryLink(second, url)).toBe(url);
});

test("the sample's file is kept beside the workspace that replaces it", async () => {
  const folder = scratchFolder();
  const { similarity } = (await blank()).studio.models;
  const open = async (name: string) => {
    const studio = await createStudio(path.join(folder, name), readEnvironment({}), () => similarity);
    onTestFinished(() => studio.close());
    return studio;
  };
  const sample = await open("studio.db");
  await markAsSample(sample.database);
  await addPerson(sample.database, { ...ADMIN, role: "admin" }, "example");
  await startOwnWorkspace(sample, ownWorkspaceSchema.parse(ADMIN));
  const kept = readdirSync(folder).find((name) => /^sample-\d+\.db$/.test(name)) ?? "";
  expect(await workspaceKind((await open("studio.db")).database)).toBe("own");
  expect(await workspaceKind((await open(kept)).database)).toBe("sample");
});
