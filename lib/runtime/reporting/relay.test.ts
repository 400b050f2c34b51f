import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "@/testing/run-cli";
import { raised } from "@/testing/sample-escalation";
import { startReceiver } from "@/testing/test-receiver";
import { type Recipient, webhookRecipient } from "./recipients";
import { EscalationRelay } from "./relay";
import { newSigningSecret } from "./send-webhook";
import { Spool } from "./spool";

/** Each `start` is a new process on the same folder. */
function setUp(folder = scratchFolder()) {
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  function start(recipient?: Recipient, signer = "ours") {
    const spool = new Spool(folder, log);
    const relay = new EscalationRelay({ spool, recipient, signers: () => [signer], retentionDays: 30, log });
    return {
      relay,
      raise: (id: string, keepsText = false) => relay.deliver(raised(id), { signer, keepsText }),
    };
  }
  const files = () =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((name) => path.join(folder, name))
      .filter((file) => statSync(file).isFile());
  const stored = () =>
    files()
      .map((file) => readFileSync(file, "utf8"))
      .join("");
  const events = () => log.error.mock.calls.map(([{ event }]) => event);
  return { start, files, stored, events };
}

it("saves before it sends, keeps text only if the service does, and sends to no other signer's studio", async () => {
  const { start, files, stored } = setUp();
  const seenOnDisk: number[] = [];
  const { raise } = start(async () => {
    seenOnDisk.push(files().length);
    throw new Error("Down");
  });
  expect(await raise("a")).toBe(false);
  expect(stored()).not.toContain("private words");
  expect(await raise("b", true)).toBe(false);
  expect(stored()).toContain("private words");
  expect(seenOnDisk).toEqual([1, 2]);

  const taken = vi.fn<Recipient>(async () => true);
  await start(taken, "another").relay.flush();
  expect(taken).not.toHaveBeenCalled();
  await start(taken).relay.flush();
  expect(taken.mock.calls.map(([{ id }]) => id).sort()).toEqual(["a", "b"]);
  expect(files()).toEqual([]);
});

it("is held up by neither a damaged file nor one that is always refused", async () => {
  const { start, files, events } = setUp();
  for (const id of "abcd") await start().raise(id);
  const [refused, damaged] = files().sort();
  const refusedId = JSON.parse(readFileSync(refused, "utf8")).id;
  writeFileSync(damaged, readFileSync(damaged).subarray(0, 40));
  const { relay } = start(async ({ id }) => id !== refusedId || Promise.reject(new Error("400")));
  await relay.flush();
  await relay.flush();
  expect(files().sort()).toEqual([refused, `${damaged}.damaged`]);
  expect(events()).toEqual(["escalation_damaged"]);
});

it("holds in memory what the disk does not take, and says so", async () => {
  const { start, events } = setUp(path.join(scratchFolder({ file: "" }), "file"));
  const recipient = vi.fn<Recipient>().mockRejectedValueOnce(new Error("Down")).mockResolvedValue(true);
  const { relay, raise } = start(recipient);
  expect(await raise("a")).toBe(false);
  await relay.flush();
  expect(recipient).toHaveBeenCalledTimes(2);
  expect([await relay.waiting(), events()]).toEqual([[], ["escalation_not_saved"]]);
});

it("erases the text of one that has waited past the retention period", async () => {
  const { start, stored } = setUp();
  await start().raise("old", true);
  vi.setSystemTime(Date.now() + 31 * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  const { relay } = start();
  await Promise.all([relay.keepSending(), relay.stop()]);
  expect(stored()).toContain('"old"');
  expect(stored()).not.toContain("private words");
});

it("sends a webhook what the studio would, under one id, until it accepts", async () => {
  const [receiver, secret] = [await startReceiver(), newSigningSecret()];
  const { relay, raise } = setUp().start(webhookRecipient({ url: receiver.url, secret }));
  receiver.status = 500;
  expect(await raise("a")).toBe(false);
  receiver.status = 204;
  await relay.flush();
  expect(await raise("a")).toBe(true);
  const [first, second, ...more] = receiver.received;
  expect([second.headers["webhook-id"], more]).toEqual([first.headers["webhook-id"], []]);
  expect(new Webhook(secret).verify(second.body, second.headers)).toMatchObject({
    type: "escalation.raised",
    data: { id: "a", conversation_id: "a", target: "Nurse", summary: { messages: [] } },
  });
});
