import { expect, it, vi } from "vitest";
import { forgetConversation } from "@/lib/monitoring/insights/lookup";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { agent, CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";
import { findService } from "../find-service";
import { chatRequestSchema } from "../gateway/chat-request";
import { decideChatTurn } from "../gateway/chat-turn";
import { restTurn } from "../rest-turn";
import { linkToStudio } from "../studio-link";
import { createTraffic, type Traffic } from "../traffic";
import { turnRequestSchema } from "../turn-contract";
import { pastTurnsInMemory } from "./memory-store";
import { overrideTurnsAtStudio } from "./override-turns";

const start = gatewayStudios();
const END = { end_overrides: ["medical-emergency"] };
const SAID = [CHEST_PAIN, "The nurse has seen me", STRESS, CHEST_PAIN, "Hello?"];

/** Replicas that share nothing but their studio, as with no Redis or while it is down. */
async function setUp(surface: "gateway" | "rest") {
  const { studio, url, apiKey } = await start();
  const host = studioHost(studio);
  const live = findService(await host.services(), "coach");
  const link = linkToStudio(url, apiKey);
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const replica = () =>
    createTraffic(
      { ...host, pastTurns: pastTurnsInMemory(), overrideTurns: overrideTurnsAtStudio(link, log) },
      log.error,
    );
  async function isHeld(
    traffic: Traffic,
    turn: number,
    signals = {},
    named: object = { conversation_id: "one" },
  ) {
    const messages = SAID.slice(0, turn)
      .flatMap((text) => [agent("I see."), user(text)])
      .slice(1);
    const { user: endUser, ...fields } = { user: undefined, ...named, signals };
    const caller = { id: "app", token: undefined, signal: new AbortController().signal };
    const chat = chatRequestSchema.parse({ model: "coach", messages, user: endUser, studio: fields });
    const texts = messages.map(({ role, content }) => ({ role, text: content }));
    const { trace } = await (surface === "gateway"
      ? decideChatTurn(traffic, live, chat, caller)
      : restTurn(traffic, live, turnRequestSchema.parse({ ...fields, messages: texts }), { caller: "app" }));
    return trace?.selection.selected.some(({ name }) => name === "medical-emergency");
  }
  return { studio, replica, isHeld, log, post: vi.spyOn(link, "post") };
}

it.each(["gateway", "rest"] as const)("an override stays ended on another replica (%s)", async (surface) => {
  const { studio, replica, isHeld, post } = await setUp(surface);
  const [one, other] = [replica(), replica()];
  expect(await isHeld(other, 1)).toBe(true);
  expect(await isHeld(one, 2, END)).toBe(false);
  expect(await isHeld(other, 3)).toBe(false);
  post.mockClear();
  expect(await isHeld(other, 4), "a new emergency after the end").toBe(true);
  expect(post, "to keep it, as this replica lacked no turn").toHaveBeenCalledOnce();
  expect(JSON.stringify(post.mock.calls)).not.toMatch(/chest|nurse/);

  expect(await isHeld(replica(), 3, {}, { conversation_id: "another" })).toBe(true);
  expect(await isHeld(replica(), 5)).toBe(true);
  await forgetConversation(studio, { conversation_id: "one" }, "admin");
  expect(await isHeld(replica(), 3)).toBe(true);
});

it("does not end a user's new emergency by an earlier one in the same words", async () => {
  const { replica, isHeld } = await setUp("gateway");
  const sam = { user: "sam" };
  await isHeld(replica(), 1, {}, sam);
  expect(await isHeld(replica(), 2, END, sam)).toBe(false);
  await isHeld(replica(), 1, {}, sam);
  expect(await isHeld(replica(), 3, {}, sam)).toBe(true);
});

it("holds the override without the studio, which it does not keep asking", async () => {
  const { replica, isHeld, post, log } = await setUp("gateway");
  post.mockRejectedValue(new Error("Down"));
  const alone = replica();
  expect([await isHeld(alone, 3), await isHeld(alone, 3, {}, { conversation_id: "next" })]).toEqual([
    true,
    true,
  ]);
  expect([post, log.warn, log.error].map(({ mock }) => mock.calls.length)).toEqual([1, 1, 0]);
  post.mockReturnValue(new Promise(() => {}));
  expect(await isHeld(alone, 1, {}, { conversation_id: "new" }), "with no wait to keep it").toBe(true);
});
