import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Webhook } from "standardwebhooks";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { openDatabase, write } from "@/db/database";
import { announce, deliveriesTo } from "@/db/outbox-store";
import { createWebhook } from "@/db/webhook-store";
import { packagePath } from "@/lib/config/paths";
import { newSigningSecret } from "@/lib/runtime/reporting/send-webhook";
import { ERRORS_ONLY } from "@/lib/runtime/telemetry/log";
import { startReceiver } from "@/testing/test-receiver";
import { Outbox } from "./outbox";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function open(file: string) {
  const database = openDatabase(file, packagePath("db", "migrations"));
  const outbox = new Outbox(database, ERRORS_ONLY);
  function close() {
    database.$client.close();
    outbox.stop();
  }
  onTestFinished(close);
  return { database, outbox, close };
}

/** An outbox with one message in it. Unless the test says otherwise, it sends only when flushed. */
async function queued(status: number | null, file = ":memory:") {
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  const receiver = Object.assign(await startReceiver(), { status });
  const opened = open(file);
  const { database } = opened;
  const secret = newSigningSecret();
  const id = await createWebhook(
    database,
    { name: "Desk", url: receiver.url, secret, events: ["release.published"], targets: [] },
    "admin",
  );
  await write(database, (transaction) => announce(transaction, "release.published", { author: "Zoë" }));
  return { ...opened, receiver, secret, id, delivery: async () => (await deliveriesTo(database, id))[0] };
}

test("backs off over ten signed attempts with one id, then gives up", async () => {
  const { outbox, receiver, secret, delivery } = await queued(500);
  const waits: number[] = [];
  for (let due = (await delivery()).next_attempt_at; due; due = (await delivery()).next_attempt_at) {
    waits.push(Date.parse(due) - Date.now());
    vi.setSystemTime(due);
    await outbox.flush();
    await outbox.flush();
    const { body, headers } = receiver.received[waits.length - 1];
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ data: { author: "Zoë" } });
  }
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  expect(receiver.received.map(({ headers }) => headers["webhook-id"])).toEqual(
    Array(10).fill((await delivery()).id),
  );
  expect(await delivery()).toMatchObject({
    state: "failed",
    attempts: 10,
    problem: "The receiver answered 500.",
  });
});

test.each([
  [307, "pending", "The receiver answered 307, a redirect, which is not followed."],
  [410, "failed", "The receiver answered 410."],
  [200, "delivered", null],
])("an answer of %i leaves it %s", async (status, state, problem) => {
  const { outbox, database, receiver, delivery } = await queued(status);
  await Promise.all([outbox.flush(), new Outbox(database, ERRORS_ONLY).flush()]);
  expect(await delivery()).toMatchObject({ state, problem });
  expect(receiver.received.map(({ path }) => path)).toEqual(["/token-in-address"]);
});

test("closes quietly in the middle of an attempt, and sends it again after a restart", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), "outbox-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const logged = vi.spyOn(console, "error");
  const { outbox, close, receiver, id } = await queued(null, path.join(folder, "studio.db"));
  const flushing = outbox.flush();
  await vi.waitUntil(() => receiver.received.length === 1);
  close();
  await flushing;

  receiver.status = 204;
  const { database } = open(path.join(folder, "studio.db"));
  vi.advanceTimersByTime(31_000);
  await expect.poll(() => deliveriesTo(database, id)).toMatchObject([{ state: "delivered" }]);
  const [first, second] = receiver.received;
  expect([second.headers["webhook-id"], second.body]).toEqual([first.headers["webhook-id"], first.body]);
  expect(logged).not.toHaveBeenCalled();
});

test("its timer holds no process, and ends with the database", async () => {
  const [started, cleared] = [vi.spyOn(globalThis, "setInterval"), vi.spyOn(globalThis, "clearInterval")];
  const { database, outbox } = open(":memory:");
  const timer = started.mock.results[0].value;
  expect(timer.hasRef()).toBe(false);
  database.$client.close();
  await outbox.flush();
  expect(cleared).toHaveBeenCalledWith(timer);
});
