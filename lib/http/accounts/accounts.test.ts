import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ATTEMPTS, limitAttempts } from "@/lib/accounts/attempts";
import { createKey } from "@/lib/accounts/keys";
import { personAt } from "@/lib/accounts/passwords";
import { ADMIN, blankStudios } from "@/testing/test-accounts";

const blank = blankStudios();
const JOINER = { name: "Joiner", password: "another password" };

async function setUp() {
  const made = await blank();
  const admin = made.client(await made.headersFor("admin"));
  const invite = async (email: string, role = "designer") =>
    (await admin.post("/invitations", { email, role })).link.split("#")[1];
  const change = async (email: string, access: object, by = admin) =>
    by.call("PATCH", `/people/${(await personAt(made.studio.database, email)).id}`, access);
  const audited = async (kind: string) => JSON.stringify(await admin.get(`/audit?subject_kind=${kind}`));
  return { ...made, admin, invite, change, audited };
}

function skipAhead(ms: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => void vi.useRealTimers());
}

describe("passwords", () => {
  test("sign in, change the password and sign out", async () => {
    const { client, caller } = await blank();
    const [first, second] = [client(), client()];
    await first.post("/first-run/workspace", ADMIN);
    const refusal = /^401 The email address or the password is not right/;
    await expect(second.post("/sign-in", { ...ADMIN, password: "wrong" })).rejects.toThrow(refusal);
    await expect(second.post("/sign-in", { ...ADMIN, email: "nobody@example.com" })).rejects.toThrow(refusal);
    const signedIn = await caller()("POST", "/api/studio/sign-in", {
      ...ADMIN,
      email: " Admin@Example.com ",
    });
    expect(signedIn.headers.get("set-cookie")).toMatch(/^studio\.session_token=.*HttpOnly; SameSite=Lax/);

    const next = { password: "a newer password" };
    await expect(first.call("PUT", "/password", { ...next, current: "wrong" })).rejects.toThrow(/^400/);
    const earlier = client(first.headers);
    await first.call("PUT", "/password", { ...next, current: ADMIN.password });
    await expect(earlier.get("/workspace")).rejects.toThrow(/^401/);
    await first.get("/workspace");
    await second.post("/sign-in", { ...ADMIN, ...next });

    const copied = client(second.headers);
    await second.post("/sign-out");
    await expect(copied.get("/workspace")).rejects.toThrow(/^401/);
  });

  test("there is no open sign-up", async () => {
    const { caller } = await setUp();
    expect(
      (await caller()("POST", "/api/auth/sign-up/email", { ...ADMIN, email: "new@example.com" })).status,
    ).toBe(401);
  });

  test("guesses at one account are limited, also when they come at once, and the limit ends", async () => {
    const { client } = await blank();
    await client().post("/first-run/workspace", ADMIN);
    const guess = () =>
      client()
        .post("/sign-in", { ...ADMIN, password: "wrong" })
        .catch(({ message }) => message.slice(0, 3));
    const statuses = await Promise.all(Array.from({ length: ATTEMPTS.account.most + 2 }, guess));
    expect(statuses.filter((status) => status === "429")).toHaveLength(2);
    await expect(client().post("/sign-in", ADMIN)).rejects.toThrow(/^429 .*5 minutes/);
    skipAhead(ATTEMPTS.account.seconds * 1000);
    await client().post("/sign-in", ADMIN);
  });

  test("so are guesses across accounts", async () => {
    const { studio } = await blank();
    const guess = (number: number) =>
      limitAttempts(studio.database, { email: `${number}@example.com`, caller: "stranger" }, () =>
        Promise.reject(new Error("wrong")),
      );
    for (let number = 0; number < ATTEMPTS.overall.most; number++)
      await expect(guess(number)).rejects.toThrow("wrong");
    await expect(guess(-1)).rejects.toThrow("Too many attempts");
    await limitAttempts(studio.database, { email: ADMIN.email, caller: "known_browser" }, async () => {});
  });

  test("a guesser does not lock out a browser that has signed in before, which has its own limit", async () => {
    const { client, headersFor } = await blank();
    const owner = client();
    await owner.post("/first-run/workspace", ADMIN);
    const markIn = ({ cookie }: Record<string, string>) => cookie.match(/studio\.known_[^;]+/)?.[0] ?? "";
    const mark = markIn(owner.headers);
    const signIn = (cookie: string, password = ADMIN.password) =>
      client({ cookie }).post("/sign-in", { ...ADMIN, password });
    async function exhaust(cookie: string) {
      for (let guess = 0; guess < ATTEMPTS.account.most; guess++)
        await expect(signIn(cookie, "wrong")).rejects.toThrow(/^401/);
    }

    await exhaust("");
    await signIn(mark);
    await owner.call("PUT", "/password", { current: ADMIN.password, password: ADMIN.password });
    const another = markIn(await headersFor("viewer"));
    const renamed = `${mark.split("=")[0]}=${another.split("=")[1]}`;
    for (const cookie of ["", another, renamed]) await expect(signIn(cookie)).rejects.toThrow(/^429/);
    await exhaust(mark);
    await expect(signIn(mark)).rejects.toThrow(/^429/);
  });

  test("another site can neither sign someone in nor set the studio up", async () => {
    const { client } = await blank();
    for (const path of ["/sign-in", "/first-run/workspace", "/first-run/example"]) {
      await expect(client({ origin: "http://elsewhere.test" }).post(path, ADMIN)).rejects.toThrow(/^403/);
      await expect(client({ host: "elsewhere.test" }).post(path, ADMIN)).rejects.toThrow(/^403/);
    }
  });
});

describe("invitations", () => {
  test("a link makes one account, with the invited address and role", async () => {
    const { client, invite, audited } = await setUp();
    const token = await invite("New@example.com", "reviewer");
    const joiner = client();
    await expect(joiner.post("/invite/accept", { ...JOINER, token, password: "short" })).rejects.toThrow(
      /^400 password/,
    );
    await joiner.post("/invite/accept", { ...JOINER, token, role: "admin", email: "other@example.com" });
    expect((await joiner.get("/session")).person).toMatchObject({
      email: "new@example.com",
      role: "reviewer",
    });
    await expect(client().post("/invite/accept", { ...JOINER, token })).rejects.toThrow(/^404/);
    await expect(invite("new@example.com")).rejects.toThrow(/^409/);
    await expect(invite("robot@example.com", "runtime")).rejects.toThrow(/^400 role/);
    expect(await audited("account")).toContain("new@example.com");
    expect(await audited("invitation")).toContain("new@example.com");
    expect(await audited("invitation")).not.toContain(token);
  });

  test("a link dies when it is replaced, withdrawn or old, or its admin is one no longer", async () => {
    const { client, admin, invite, change, headersFor } = await setUp();
    const read = (token: string) => client().post("/invite/read", { token });
    const [replaced, withdrawn, old] = [
      await invite("a@example.com"),
      await invite("a@example.com"),
      await invite("b@example.com"),
    ];
    await admin.call("DELETE", `/invitations/${(await read(withdrawn)).id}`);
    const other = client(await headersFor("admin", "other@example.com"));
    const { link } = await other.post("/invitations", { email: "c@example.com", role: "admin" });
    await change("other@example.com", { is_disabled: true });
    for (const token of [replaced, withdrawn, link.split("#")[1], ""])
      await expect(read(token)).rejects.toThrow(/^404/);
    await read(old);
    skipAhead(7 * 24 * 3_600_000);
    await expect(read(old)).rejects.toThrow(/^404/);
  });
});

describe("access", () => {
  test("a new role and a disabling apply at once, and are audited", async () => {
    const { client, invite, change, audited } = await setUp();
    const [joiner, email] = [client(), "new@example.com"];
    await joiner.post("/invite/accept", { ...JOINER, token: await invite(email) });
    const save = (id: string) =>
      joiner.post(`/items/personas/${id}/versions`, { content: { name: id }, base_version: 0 });
    expect((await save("one")).author).toBe(email);
    await change(email, { role: "viewer" });
    await expect(save("two")).rejects.toThrow(/^403/);
    await change(email, { is_disabled: true });
    await expect(client().post("/sign-in", { ...JOINER, email })).rejects.toThrow(/^403 .*disabled/);
    await change(email, { is_disabled: false });
    await expect(joiner.get("/workspace")).rejects.toThrow(/^401/);
    await joiner.post("/sign-in", { ...JOINER, email });
    expect(await audited("account")).toContain('"is_disabled":true');
  });

  test("the last admin stays", async () => {
    const { change, headersFor } = await setUp();
    await headersFor("admin", "other@example.com");
    await change("other@example.com", { is_disabled: true });
    for (const access of [{ role: "viewer" }, { is_disabled: true }]) {
      await expect(change(ADMIN.email, access)).rejects.toThrow(/^409 .*only admin/);
    }
    await change("other@example.com", { is_disabled: false });
    await change(ADMIN.email, { role: "viewer" });
  });
});

describe("keys", () => {
  test("a key is shown once, acts under its owner's name, and can be revoked", async () => {
    const { client, admin, audited } = await setUp();
    const { key } = await admin.post("/keys", { name: "importer", role: "designer" });
    const script = client({ authorization: `Bearer ${key}` });
    const saved = await script.post("/items/personas/one/versions", {
      content: { name: "one" },
      base_version: 0,
    });
    expect(saved.author).toBe(ADMIN.email);
    const listed = await admin.get("/keys");
    expect(listed).toMatchObject([{ name: "importer", last_used_at: expect.any(String) }]);
    await admin.call("DELETE", `/keys/${listed[0].id}`);
    await expect(script.get("/workspace")).rejects.toThrow(/^401/);
    await expect(client({ ...admin.headers, ...script.headers }).get("/workspace")).rejects.toThrow(/^401/);
    expect(await audited("key")).toMatch(/deleted.*importer.*created/);
    expect(JSON.stringify(listed) + (await audited("key"))).not.toContain(key);
  });

  test("a key is never above its owner, and stops while its owner is disabled", async () => {
    const { studio, admin, client, keyFor, change } = await setUp();
    const email = "owner@example.com";
    const script = client({ authorization: `Bearer ${await keyFor("admin", email)}` });
    await script.get("/settings");
    await expect(change(email, { role: "viewer" })).rejects.toThrow(/^409 .*"admin key"/);
    const stop_keys = (await admin.get("/keys")).map(({ id }) => id);
    const owner = await change(email, { role: "viewer", stop_keys });
    await expect(script.get("/settings")).rejects.toThrow(/^403/);
    await expect(
      createKey(studio.database, { name: "more", role: "designer", owner }, "test"),
    ).rejects.toThrow(/more than its owner/);
    await change(email, { is_disabled: true, stop_keys });
    await expect(script.get("/workspace")).rejects.toThrow(/^401 .*disabled/);
    await change(email, { is_disabled: false });
    await script.get("/workspace");
  });

  test.each([{ role: "viewer" }, { is_disabled: true }])(
    "production outlasts its key's owner: %o",
    async (access) => {
      const { admin, caller, keyFor, change, audited } = await setUp();
      const run = caller({ authorization: `Bearer ${await keyFor("runtime", "owner@example.com")}` });
      await change("owner@example.com", access);
      expect(
        (await run("POST", "/api/v1/feedback", { turn_id: crypto.randomUUID(), rating: "helpful" })).status,
      ).toBe(200);
      expect(await admin.get("/keys")).toMatchObject([{ owner: { email: ADMIN.email } }]);
      expect(await audited("key")).toMatch(/updated.*owner@example.com/);
    },
  );
});
