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
import { ownWorkspaceSchema, startOwnWorkspace } from "./own-workspace";
import { canBeSample, makeSample } from "./sample";

const blank = blankStudios();

test("the sample is whole for its first caller: a release, a turn, and a change with an overlap", async () => {
  const { studio, client, caller } = await blank();
  const visitor = client();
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

  const founder = client();
  await founder.post("/first-run/workspace", ADMIN);
  expect((await founder.get("/workspace")).behaviors).toEqual([]);
  expect((await founder.get("/people")).people).toMatchObject([{ email: ADMIN.email, role: "admin" }]);
  await expect(visitor.get("/workspace")).rejects.toThrow(/^401/);
  await expect(visitor.post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
}, 120_000);

test("an own workspace has no one-click sign-in, and never becomes the sample or gets a second founder", async () => {
  const { studio, client } = await blank();
  await expect(client().post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
  const founders = await Promise.allSettled(
    [ADMIN, { ...ADMIN, email: "b@example.com" }].map((admin) =>
      client().post("/first-run/workspace", admin),
    ),
  );
  expect(founders.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expect(client().post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^404/);
  await expect(client().post("/first-run/example")).rejects.toThrow(/^409/);
  await expect(client().post("/first-run/workspace", ADMIN)).rejects.toThrow(/^409/);
  expect(await canBeSample(studio)).toBe(false);
});

test.each([{ STUDIO_HOST: "0.0.0.0" }, { STUDIO_URL: "https://studio.test" }])(
  "with %j there is no sample, and the first admin needs the printed link, once",
  async (variables) => {
    const { studio, client } = await blank(variables);
    expect(await client().get("/session")).toMatchObject({ offers_example: false, needs_setup_link: true });
    await expect(client().post("/first-run/example")).rejects.toThrow(/^409/);
    for (const token of [undefined, "guess"]) {
      await expect(client().post("/first-run/workspace", { ...ADMIN, token })).rejects.toThrow(/^403/);
    }
    const founding = { ...ADMIN, token: studio.firstRun.setupToken };
    const admin = client({ "x-forwarded-for": "203.0.113.7" });
    await admin.post("/first-run/workspace", founding);
    await admin.get("/workspace");
    await expect(client().post("/first-run/workspace", founding)).rejects.toThrow(/^409/);

    await markAsSample(studio.database);
    await expect(client().post("/sample/sign-in", { role: "admin" })).rejects.toThrow(/^403 .*loopback only/);
  },
);

test.each<Record<string, string>>([
  { "x-forwarded-for": "127.0.0.1, 203.0.113.7" },
  { "x-forwarded-host": "studio.test" },
  { "x-real-ip": "203.0.113.7" },
  { forwarded: "for=203.0.113.7" },
  { via: "1.0 proxy" },
  { origin: "https://studio.test", "sec-fetch-site": "same-origin" },
])("a proxy that shows as %j gives nobody the first run or the sample", async (headers) => {
  const { studio, client } = await blank();
  const refusal = /^403 .*through a proxy/;
  await expect(client(headers).post("/first-run/example")).rejects.toThrow(refusal);
  await expect(client(headers).post("/first-run/workspace", ADMIN)).rejects.toThrow(refusal);
  await markAsSample(studio.database);
  await addPerson(studio.database, { ...ADMIN, role: "admin" }, "example");
  await expect(client(headers).post("/sample/sign-in", { role: "admin" })).rejects.toThrow(refusal);
  const direct = client({ "x-forwarded-for": "::1", "x-forwarded-host": "localhost:3000" });
  await direct.post("/sample/sign-in", { role: "admin" });
  expect((await direct.get("/session")).person.role).toBe("admin");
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
