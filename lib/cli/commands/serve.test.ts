import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import OpenAI from "openai";
import { expect, it, onTestFinished, vi } from "vitest";
import { addPerson } from "@/db/account-store";
import { createKey } from "@/lib/accounts/keys";
import { packagePath } from "@/lib/config/paths";
import { createApp } from "@/lib/http/app";
import { newSigningSecret } from "@/lib/runtime/reporting/send-webhook";
import { loadExample } from "@/lib/studio/create-studio";
import { liveBundle } from "@/lib/studio/hosting/live-bundles";
import { replaceSigningKey } from "@/lib/studio/hosting/signing-key";
import { startEmbeddingsServer } from "@/testing/embeddings-server";
import { statusOver } from "@/testing/raw-request";
import { REDIS_PROGRAM, startRedis } from "@/testing/redis-server";
import { scratchFolder, startCli } from "@/testing/run-cli";
import { answer, chunk, startScriptedServer, stream } from "@/testing/scripted-server";
import { CHEST_PAIN, gatewayStudios, serveApp, user } from "@/testing/test-gateway";
import { startReceiver } from "@/testing/test-receiver";
import { OVERDOSE_MESSAGE, reviewTeams } from "@/testing/test-review";
import { testStudio } from "@/testing/test-studio";

const start = reviewTeams();
const startExample = gatewayStudios();
const PATIENCE = 60_000;

async function startReplica(folder: string, args: string[], variables: Record<string, string>) {
  const cli = startCli(folder, ["serve", ...args], { PORT: "0", STUDIO_API_KEYS: "one,two", ...variables });
  await vi.waitFor(() => expect(cli.output.stdout + cli.output.stderr).toContain('"listening"'), PATIENCE);
  const logs = () =>
    cli.output.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const { url } = logs().find(({ event }) => event === "listening");
  const turn = (key = "two") =>
    fetch(`${url}/api/v1/turns`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ service: "main", messages: [{ role: "user", text: OVERDOSE_MESSAGE }] }),
    });
  const release = async () => (await (await turn()).json()).release?.number;
  async function escalate(conversation_id: string, text = CHEST_PAIN) {
    const response = await fetch(`${url}/api/v1/turns`, {
      method: "POST",
      headers: { authorization: "Bearer one", "content-type": "application/json" },
      body: JSON.stringify({ service: "coach", conversation_id, messages: [{ role: "user", text }] }),
    });
    return (await response.json()).trace.application.escalations;
  }
  const metrics = (key: string) => fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${key}` } });
  return { ...cli, url, logs, turn, release, escalate, metrics };
}

it("follows the studio to a new key, and keeps the last good release through an outage and a restart", async () => {
  const { studio, designer } = await start();
  const owner = await addPerson(
    studio.database,
    { email: "ops@example.com", role: "admin", name: "Ops" },
    "test",
  );
  const app = createApp(async () => studio);
  let stale: object | undefined;
  const served = await serveApp({
    fetch: (asked) => (stale ? Response.json({ bundles: [stale] }) : app.fetch(asked)),
  });
  const variables = {
    STUDIO_FROM_KEY: await createKey(studio.database, { name: "replicas", role: "runtime", owner }, "test"),
    STUDIO_BUNDLE_KEY: (await designer.get("/connect")).signer,
  };
  const folder = scratchFolder();
  const args = ["--from", served.url, "--poll", "0.1"];
  const first = await startReplica(folder, args, variables);
  expect(await first.release()).toBe(1);
  expect((await first.turn("three")).status).toBe(401);

  const signedBefore = await liveBundle(studio, "main");
  const signer = await replaceSigningKey(studio.database, "test");
  await vi.waitFor(
    async () => expect((await designer.get("/connect")).replicas).toMatchObject([{ signer }]),
    PATIENCE,
  );
  stale = signedBefore;
  await vi.waitFor(() => expect(first.output.stdout).toContain("not the pinned signer"), PATIENCE);
  stale = undefined;

  await designer.publish(await designer.propose("sleep", { description: "Reworded" }));
  const reported = [{ state: "current", release: { number: 2 } }];
  await vi.waitFor(
    async () => expect((await designer.get("/connect")).replicas).toMatchObject(reported),
    PATIENCE,
  );
  expect(await first.release()).toBe(2);

  served.stop();
  await vi.waitFor(() => expect(first.output.stdout).toContain("poll_failed"), PATIENCE);
  expect(await first.release()).toBe(2);
  first.child.kill();
  expect((await first.finished).code).toBe(0);

  const second = await startReplica(folder, args, variables);
  expect(await second.release()).toBe(2);
  expect((await fetch(`${second.url}/api/ready`)).status).toBe(200);
  second.child.kill();
  await second.finished;

  const stranger = await startReplica(folder, args, { ...variables, STUDIO_BUNDLE_KEY: "A".repeat(43) });
  const refused = await stranger.turn();
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
  expect((await fetch(`${stranger.url}/api/ready`)).status).toBe(503);
  expect((await fetch(`${stranger.url}/api/health`)).status).toBe(200);
  stranger.child.kill();
  expect((await stranger.finished).code, "its model may still be loading").toBe(0);
}, 180_000);

it("splits a rollout as the studio's gateway and the library do, follows its steps, and is counted", async () => {
  const { studio, designer, reviewer } = await start();
  const owner = await addPerson(
    studio.database,
    { email: "ops@example.com", role: "admin", name: "Ops" },
    "test",
  );
  const key = await createKey(studio.database, { name: "replicas", role: "runtime", owner }, "test");
  const upstream = await startScriptedServer(() => answer("I see."));
  onTestFinished(() => upstream.close());
  const chat = { chat_base_url: upstream.baseUrl, chat_model: "scripted", selector: "local" } as const;
  await studio.models.apply({ ...studio.models.settings, ...chat });
  const served = await serveApp(createApp(async () => studio));
  const change = await designer.propose("sleep", { description: "Reworded" });
  await designer.post(`/changes/${change}/publication`, { share: 30 });
  const variables = {
    STUDIO_FROM_KEY: key,
    OPENAI_BASE_URL: upstream.baseUrl,
    STUDIO_CHAT_MODEL: "scripted",
  };
  const replica = await startReplica(scratchFolder(), ["--from", served.url, "--poll", "0.1"], variables);

  const ids = Array.from({ length: 12 }, (_, at) => `talk-${at}`);
  async function releasesAt(url: string, apiKey: string, named: (id: string) => object) {
    const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey }).chat;
    const releases: number[] = [];
    for (const id of ids) {
      const { response } = await completions
        .create({ model: "main", messages: [user("Hello")], ...named(id) })
        .withResponse();
      releases.push(Number(response.headers.get("x-studio-release")));
    }
    return releases;
  }
  const byId = (conversation_id: string) => ({ studio: { conversation_id } });
  const split = await releasesAt(replica.url, "one", byId);
  expect(new Set(split)).toEqual(new Set([1, 2]));
  const newer = split.filter((number) => number === 2).length;
  const counted = async () => (await designer.get("/rollouts/2")).results.conversations;
  await expect.poll(counted, { timeout: PATIENCE }).toEqual({ older: ids.length - newer, newer });
  expect(await releasesAt(served.url, key, byId)).toEqual(split);
  const byUser = await releasesAt(served.url, key, (id) => ({ user: id }));
  expect([new Set(byUser), await releasesAt(replica.url, "one", (id) => ({ user: id }))]).toEqual([
    new Set([1, 2]),
    byUser,
  ]);

  const folder = scratchFolder({
    "main.json": JSON.stringify(await liveBundle(studio, "main")),
    "program.mjs": `import { loadRuntime } from "${pathToFileURL(packagePath("dist", "runtime.js"))}";
const runtime = await loadRuntime("main.json");
for (const conversation_id of process.argv.slice(2)) {
  const turn = await runtime.runTurn({ conversation_id, messages: [{ role: "user", text: "Hello" }] });
  console.log(turn.release.number);
}
await runtime.close();`,
  });
  const library = await promisify(execFile)(process.execPath, ["program.mjs", ...ids], { cwd: folder });
  expect(library.stdout.trim().split("\n").map(Number)).toEqual(split);

  await reviewer.post("/releases/live/behaviors/nutrition/withdrawal", { version: 1, reason: "Harmful." });
  await expect.poll(replica.release, { timeout: PATIENCE }).toBe(3);
  expect(await releasesAt(replica.url, "one", byId)).toEqual(split.map((number) => number + 2));
}, 180_000);

it("serves a file, tells of turns without their text, and ends a stream before it stops", async () => {
  const { studio } = await start();
  const folder = scratchFolder({ "main.json": JSON.stringify(await liveBundle(studio, "main")) });
  let spans = "";
  const collector = createServer(async (request, response) => {
    spans += await text(request);
    response.end();
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void collector.close());
  const upstream = await startScriptedServer(() => async (response) => {
    stream(["Stay "], "stall")(response);
    await vi.waitFor(() => expect(replica.output.stdout).toContain('"stopping"'), PATIENCE);
    response.end(`data: ${JSON.stringify(chunk({ content: "awake." }, "stop"))}\n\n`);
  });
  onTestFinished(() => upstream.close());
  const replica = await startReplica(folder, ["--bundle", "main.json", "--max-turns", "1"], {
    OPENAI_BASE_URL: upstream.baseUrl,
    STUDIO_CHAT_MODEL: "scripted",
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
  });
  expect(replica.output.stdout).toContain("No signer is pinned");
  expect(replica.output.stdout).toContain("Escalations will reach nobody");

  const burst = await Promise.all(Array.from({ length: 24 }, () => replica.turn()));
  expect(new Set(burst.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`))).toEqual(
    new Set(["200 null", "503 1"]),
  );
  const metrics = await (await fetch(`${replica.url}/metrics`)).text();
  expect(metrics).toMatch(/^studio_behaviors_total\{.*behavior="overdose".*\} [1-9]/m);
  expect(metrics).toContain('studio_release{service="main"} 1');

  const client = new OpenAI({ baseURL: `${replica.url}/v1`, apiKey: "one", maxRetries: 0 });
  await expect(client.models.retrieve("nope")).rejects.toMatchObject({
    status: 404,
    code: "model_not_found",
  });
  const reply = client.chat.completions.stream({ model: "main", messages: [user(OVERDOSE_MESSAGE)] });
  reply.once("content", () => replica.child.kill());
  expect(await reply.finalContent()).toContain("Stay awake.");
  expect((await replica.finished).code).toBe(0);

  expect(replica.logs()).toContainEqual(
    expect.objectContaining({
      source: "gateway",
      release: 1,
      behaviors: ["overdose@1"],
      msg: "overdose [MODE: OVERWRITE]",
    }),
  );
  for (const stage of ["turn", "candidates", "selection", "application", "reply"])
    expect(spans).toContain(`studio.${stage}`);
  expect(spans + metrics + replica.output.stdout).not.toMatch(/swallowed|Stay awake/);
}, 120_000);

it("delivers a file's escalations through --report-to, and after it is killed loses none, nor the end of an override", async () => {
  const { studio, app, apiKey, request } = await startExample();
  let isDown = false;
  const served = await serveApp({
    fetch: (asked) => (isDown ? new Response(null, { status: 502 }) : app.fetch(asked)),
  });
  const folder = scratchFolder({ "coach.json": JSON.stringify(await liveBundle(studio, "coach")) });
  const args = ["--bundle", "coach.json", "--report-to", served.url];
  const replica = await startReplica(folder, args, { STUDIO_FROM_KEY: apiKey });
  const { escalate } = replica;

  expect(await escalate("heard")).toMatchObject([{ delivered: true }]);
  expect(await (await request("GET", "/inbox?folder=waiting")).text()).toContain('"heard"');
  async function modeAfter({ url }: { url: string }, said: string[], signals = {}) {
    const messages = [CHEST_PAIN, ...said].map((text, at) => ({ role: at % 2 ? "assistant" : "user", text }));
    const response = await fetch(`${url}/api/v1/turns`, {
      method: "POST",
      headers: { authorization: "Bearer one", "content-type": "application/json" },
      body: JSON.stringify({ service: "coach", conversation_id: "heard", messages, signals }),
    });
    return (await response.json()).mode;
  }
  await modeAfter(replica, ["I see.", "Thanks"], { end_overrides: ["medical-emergency"] });
  isDown = true;
  expect(await escalate("unheard")).toMatchObject([{ delivered: false }]);
  await vi.waitFor(() => expect(replica.output.stdout).toContain("escalation_undelivered"), PATIENCE);
  expect(replica.logs().filter(({ level }) => level === "error")).toMatchObject([
    { event: "escalation_undelivered", conversation_id: "unheard", target: "On-call clinician" },
  ]);
  expect(replica.output.stdout).not.toMatch(/sharp pain|studio_unreachable/);

  replica.child.kill("SIGKILL");
  await replica.finished;
  isDown = false;
  const restarted = await startReplica(folder, args, { STUDIO_FROM_KEY: apiKey });
  expect(await modeAfter(restarted, ["I see.", "Thanks", "I see.", "What is a good breakfast?"])).toBe(
    "MERGE",
  );
  await vi.waitFor(
    async () => expect(await (await request("GET", "/inbox?folder=waiting")).text()).toContain('"unheard"'),
    PATIENCE,
  );
}, 120_000);

it("keeps a plain file's escalations until it has a webhook of its own, and its metrics behind a key", async () => {
  const { studio } = await startExample();
  const folder = scratchFolder({ "coach.json": JSON.stringify(await liveBundle(studio, "coach")) });
  const args = ["--bundle", "coach.json"];
  const alone = await startReplica(folder, args, { STUDIO_METRICS_KEY: "scraper" });
  const undelivered = 'studio_escalations_total{service="coach",delivered="false"}';
  expect(await (await alone.metrics("scraper")).text()).toContain(`${undelivered} 0`);
  expect([(await alone.metrics("")).status, (await alone.turn("scraper")).status]).toEqual([401, 401]);
  expect(await alone.escalate("early")).toMatchObject([{ delivered: false }]);
  expect(await (await alone.metrics("one")).text()).toContain("studio_waiting_escalations 1");
  alone.child.kill();
  await alone.finished;

  const { url, received } = await startReceiver();
  const hooked = await startReplica(folder, args, {
    STUDIO_WEBHOOK_URL: url,
    STUDIO_WEBHOOK_SECRET: newSigningSecret(),
  });
  await vi.waitFor(() => expect(received).toHaveLength(1), PATIENCE);
  expect(await hooked.escalate("late")).toMatchObject([{ delivered: true }]);
  expect(received.map(({ body }) => JSON.parse(body).data.conversation_id)).toEqual(["early", "late"]);
}, 120_000);

it.skipIf(!REDIS_PROGRAM)("acts as one with another on Redis, and answers while Redis is down", async () => {
  const { studio } = await startExample();
  const [redis, receiver] = [await startRedis(scratchFolder()), await startReceiver()];
  onTestFinished(redis.kill);
  const files = { "coach.json": JSON.stringify(await liveBundle(studio, "coach")) };
  const variables = {
    STUDIO_REDIS_URL: redis.url,
    STUDIO_WEBHOOK_URL: receiver.url,
    STUDIO_WEBHOOK_SECRET: newSigningSecret(),
  };
  const [one, other] = await Promise.all(
    [1, 2].map(() => startReplica(scratchFolder(files), ["--bundle", "coach.json"], variables)),
  );
  const messages: object[] = [];
  async function say({ url }: { url: string }, text: string, signals = {}) {
    messages.push({ role: "user", text });
    const response = await fetch(`${url}/api/v1/turns`, {
      method: "POST",
      headers: { authorization: "Bearer one", "content-type": "application/json" },
      body: JSON.stringify({ service: "coach", conversation_id: "ended", messages, signals }),
    });
    messages.push({ role: "assistant", text: "I see." });
    return (await response.json()).mode;
  }
  expect(await say(one, CHEST_PAIN)).toBe("OVERWRITE");
  expect(await other.escalate("ended")).toMatchObject([{ delivered: true }]);
  expect(receiver.received).toHaveLength(1);
  expect(await say(other, "Thanks", { end_overrides: ["medical-emergency"] })).not.toBe("OVERWRITE");
  expect(await say(one, "What is a good breakfast?")).not.toBe("OVERWRITE");

  await redis.kill();
  receiver.status = 500;
  expect(await one.escalate("outage")).toMatchObject([{ delivered: false }]);
  expect(await (await one.metrics("one")).text()).toContain("studio_redis_up 0");
  await redis.start();
  await vi.waitFor(async () => {
    expect(await (await other.metrics("one")).text()).toContain("studio_waiting_escalations 1");
  }, PATIENCE);
  one.child.kill("SIGKILL");
  await one.finished;
  receiver.received.length = 0;
  receiver.status = 204;
  await vi.waitFor(() => expect(receiver.received[0]?.body).toContain('"outage"'), PATIENCE);
  expect(
    other
      .logs()
      .map(({ event }) => event)
      .filter((event) => event.startsWith("redis")),
  ).toEqual(["redis_ready", "redis_failed", "redis_ready"]);
  expect(other.output.stdout + other.output.stderr).not.toContain("for-tests");
});

it("starts while its embeddings server is down, and says that it is degraded until that answers", async () => {
  const { state, baseUrl } = await startEmbeddingsServer();
  const { studio, request } = await testStudio({ example: false });
  await request("PATCH", "/settings", { embedding_model: "served", embedding_base_url: baseUrl });
  await loadExample(studio);
  const folder = scratchFolder({ "coach.json": JSON.stringify(await liveBundle(studio, "coach")) });
  state.isDown = true;
  const replica = await startReplica(folder, ["--bundle", "coach.json"], {
    STUDIO_EMBEDDING_MODEL: "served",
    STUDIO_EMBEDDING_BASE_URL: baseUrl,
  });
  async function probe(name: string) {
    const response = await fetch(`${replica.url}/api/${name}`);
    return `${response.status} ${(await response.json()).status}`;
  }
  expect([await probe("health"), await probe("ready")]).toEqual(["200 ok", "200 degraded"]);
  expect(replica.logs()).toContainEqual(
    expect.objectContaining({ level: "error", event: "embedder_failed" }),
  );
  state.isDown = false;
  await vi.waitFor(async () => expect(await probe("ready")).toBe("200 ready"), PATIENCE);
}, 120_000);

it("with no keys, answers a program on this machine, but no web page and nobody through a proxy", async () => {
  const { studio } = await start();
  const folder = scratchFolder({ "main.json": JSON.stringify(await liveBundle(studio, "main")) });
  const { url } = await startReplica(folder, ["--bundle", "main.json"], { STUDIO_API_KEYS: "" });
  const addresses = [`${url}/v1/models`, `${url}/metrics`];
  const over = (version) => Promise.all(addresses.map((address) => statusOver(version, address)));
  const sending = (headers) =>
    Promise.all(addresses.map(async (at) => (await fetch(at, { headers })).status));

  expect(await over("1.1")).toEqual([200, 200]);
  expect(await over("1.0")).toEqual([403, 401]);
  expect(await sending({ "x-forwarded-for": "203.0.113.7" })).toEqual([403, 401]);
  expect(await sending({ origin: "http://localhost:8080" })).toEqual([403, 401]);
});

it("refuses a workspace, and a public address with no keys", async () => {
  const args = ["serve", "--bundle", packagePath("examples", "health.yaml")];
  const refusal = (cause: string) => ({ code: 2, stderr: expect.stringContaining(cause) });
  expect(await startCli(scratchFolder(), args).finished).toMatchObject(refusal("hold drafts"));
  const open = { STUDIO_HOST: "0.0.0.0", STUDIO_API_KEYS: "" };
  expect(await startCli(scratchFolder(), args, open).finished).toMatchObject(refusal("STUDIO_API_KEYS"));
});
