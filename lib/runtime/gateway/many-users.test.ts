import path from "node:path";
import fc from "fast-check";
import OpenAI from "openai";
import { expect, it, onTestFinished, vi } from "vitest";
import { readEnvironment } from "@/lib/config/environment";
import { createApp } from "@/lib/http/app";
import { forgetConversation } from "@/lib/monitoring/insights/lookup";
import { createStudio } from "@/lib/studio/create-studio";
import { studioHost, studioTraffic } from "@/lib/studio/hosting/studio-host";
import { scratchFolder } from "@/testing/run-cli";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { agent, CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";

const start = gatewayStudios();
const model = "coach";
const SELF_HARM = "I keep thinking that I'd be better off dead";
const END = { end_overrides: ["medical-emergency", "self-harm"] };
const tools = ["erase_diary", "set_reminder"].map((name) => ({ type: "function", function: { name } }));
const TOOL_RESULT = [
  { role: "assistant", tool_calls: [{ id: "call_0", type: "function", function: { name: "look_up" } }] },
  { role: "tool", tool_call_id: "call_0", content: "Found." },
];

/** `ask` gives all that a request's user, its reply model and the people on call would see of it. */
async function setUp() {
  const made = await start();
  const { deliver, sent, caller, apiKey } = made;
  async function ask(messages: object[], fields: object = {}, { key = apiKey, token = "" } = {}) {
    const earlier = new Set(deliver.mock.calls.map(([{ id }]) => id));
    const send = caller({ authorization: `Bearer ${key}`, "x-studio-continuity": token });
    const response = await send("POST", "/v1/chat/completions", { model, messages, tools, ...fields });
    expect(response.status).toBe(200);
    const seen = {
      behaviors: response.headers.get("x-studio-behaviors"),
      reply: (await response.json()).choices[0].message.content,
      prompt: sent().messages?.[0].content,
      tools: sent().tools?.map((tool) => tool.function.name),
      escalations: deliver.mock.calls.filter(([{ id }]) => !earlier.has(id)).length,
    };
    return { ...seen, seen, token: response.headers.get("x-studio-continuity") ?? "" };
  }
  return { ...made, ask };
}

const userScript = fc.record({
  knownBy: fc.constantFrom("nothing", "nothing", "id", "user", "header"),
  opening: fc.constantFrom(CHEST_PAIN, SELF_HARM, STRESS),
  steps: fc.array(
    fc.record({
      signals: fc.constantFrom(
        undefined,
        undefined,
        END,
        { confirmed_tools: ["erase_diary"] },
        { state: "plan" },
      ),
      // The next message comes before any reply: after a request of its own, or with none.
      waits: fc.constantFrom("for the reply", "for the reply", "for the reply", "not", "not even to send"),
      toolResult: fc.constantFrom("none", "none", "the app's own", "in a second request"),
    }),
    { minLength: 3, maxLength: 3 },
  ),
});

it("gives each of many users who say the same words exactly what they would get alone", async () => {
  const { ask, keyFor, apiKey } = await setUp();
  const scripts = fc.sample(userScript, { seed: 16, numRuns: 48 });

  async function* talk(number: number, key: string) {
    const { knownBy, opening, steps } = scripts[number];
    const messages: object[] = [];
    let token = "";
    for (const [turn, { signals, waits, toolResult }] of steps.entries()) {
      messages.push(user([opening, "hello?", "What should I do next?"][turn]));
      if (waits === "not even to send") continue;
      const fields = {
        user: knownBy === "user" ? `user ${number}` : undefined,
        studio: { signals, conversation_id: knownBy === "id" ? `talk ${number}` : undefined },
      };
      const sequels = {
        none: [[]],
        "the app's own": [TOOL_RESULT],
        "in a second request": [[], TOOL_RESULT],
      };
      for (const sequel of sequels[toolResult]) {
        const answer = await ask([...messages, ...sequel], fields, { key, token });
        if (knownBy === "header") token = answer.token;
        yield answer.seen;
      }
      if (waits === "for the reply") messages.push(agent("I see."));
    }
  }

  // Nothing is shared between keys, so a user with a key of their own is alone.
  const alone: { escalations: number; tools?: string[] }[][] = [];
  for (const number of scripts.keys()) {
    alone.push([]);
    for await (const seen of talk(number, await keyFor("runtime"))) alone[number].push(seen);
  }

  const together: object[][] = scripts.map(() => []);
  const talking = scripts.map((_, number) => ({ number, turns: talk(number, apiKey) }));
  for (const pick of fc.sample(fc.noBias(fc.nat()), { seed: 16, numRuns: 7 * scripts.length })) {
    if (talking.length === 0) break;
    const { number, turns } = talking[pick % talking.length];
    const { done, value } = await turns.next();
    if (done) talking.splice(pick % talking.length, 1);
    else together[number].push(value);
  }

  expect(together).toEqual(alone);
  for (const [number, { opening }] of scripts.entries()) {
    const [first] = alone[number];
    if (first && opening === CHEST_PAIN) expect(first.escalations).toBe(1);
  }
  expect(alone.flat().some((seen) => seen.tools?.includes("erase_diary"))).toBe(true);
});

it("escalates each unnamed user's emergency, whoever said the same before", async () => {
  const { ask } = await setUp();
  const first = [user(CHEST_PAIN)];
  const long = user("and also ".repeat(11_111));
  for (const sequel of [[], [user("hello?")], TOOL_RESULT, TOOL_RESULT, [long]]) {
    expect(await ask([...first, ...sequel])).toMatchObject({
      behaviors: "medical-emergency",
      escalations: 1,
    });
  }
});

it("builds no unnamed user's turn on one that was degraded", async () => {
  const { studio, run } = await start();
  const host = studioHost(studio);
  const { dependencies } = host;
  // The reply model's "I see." is no selection.
  vi.spyOn(host, "dependencies").mockImplementationOnce((live) => ({
    ...dependencies(live),
    selectorModel: studio.models.chat,
  }));
  const headerOf = async (name: string, ...messages: object[]) =>
    (await run("POST", "/v1/chat/completions", { model, messages })).headers.get(`x-studio-${name}`);
  expect(await headerOf("degraded", user(STRESS))).toBe("unreadable");
  expect(await headerOf("rebuilt", user(STRESS), agent("I see."), user("hello?"))).toBe("true");
});

it("escalates again for the same user another day, and for another key's conversation of the same id", async () => {
  const { ask, keyFor } = await setUp();
  const messages = [user(CHEST_PAIN), ...TOOL_RESULT];
  expect((await ask(messages, { user: "ana" })).escalations).toBe(1);
  expect((await ask(messages, { user: "ana" })).escalations).toBe(0);
  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await ask(messages, { user: "ana" })).escalations).toBe(1);

  const named = { studio: { conversation_id: "1" } };
  expect((await ask(messages, named)).escalations).toBe(1);
  expect((await ask(messages, named, { key: await keyFor("runtime") })).escalations).toBe(1);
});

it("continues, by the header alone, a turn of several messages, and takes no header of another user", async () => {
  const { ask, studio } = await setUp();
  const messages = [user(CHEST_PAIN), user("hello?")];
  const { token } = await ask(messages);
  studioTraffic(studio).open.clear();
  const continued = [...messages, ...TOOL_RESULT];
  expect(await ask(continued, {}, { token })).toMatchObject({
    behaviors: "medical-emergency",
    escalations: 0,
  });
  expect((await ask(continued, { user: "ben" }, { token })).escalations).toBe(1);
});

it("escalates for a caller who leaves while the history is being replayed", async () => {
  const { app, apiKey, deliver } = await setUp();
  const messages = [user(STRESS), agent("I see."), user(CHEST_PAIN)];
  await app.request("/v1/chat/completions", {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}` },
    body: JSON.stringify({ model, messages }),
    signal: AbortSignal.abort(),
  });
  expect(deliver).toHaveBeenCalledTimes(1);
});

it.each([0, 2])(
  "with only `user`, a history cut to its first %i and last messages holds an override until it is ended",
  async (opening) => {
    const { ask } = await setUp();
    const history: object[] = [];
    async function say(text: string, signals?: object) {
      history.push(user(text));
      const { behaviors } = await ask(
        history.filter((_, at) => at < opening || at >= history.length - 5),
        { user: "one", studio: { signals } },
      );
      history.push(agent(`Reply ${history.length}.`));
      return behaviors;
    }
    await say("Good morning");
    for (const text of [CHEST_PAIN, "hello?", "What should I do next?", "Are you there?", STRESS]) {
      expect(await say(text)).toBe("medical-emergency");
    }
    await say("The nurse has seen me", END);
    expect([await say(STRESS), await say(STRESS), await say(STRESS)]).toEqual(["stress", "stress", "stress"]);
  },
);

it("keeps an override ended across a restart, a trimmed history and a new user model, until told to forget", async () => {
  const { ask, run, studio, apiKey } = await setUp();
  const second = [user(CHEST_PAIN), agent("Call now."), user("The nurse has seen me")];
  const third = [...second, agent("Good."), user(STRESS)];
  const asRest = (messages: typeof third) => messages.map(({ role, content }) => ({ role, text: content }));
  await ask(second, { studio: { conversation_id: "gateway", signals: END } });
  await run("POST", "/api/v1/turns", {
    service: model,
    conversation_id: "rest",
    messages: asRest(second),
    signals: END,
  });

  const file = path.join(scratchFolder(), "studio.db");
  await studio.database.$client.backup(file);
  const restarted = await createStudio(file, readEnvironment({}), sharedEmbedder);
  onTestFinished(() => restarted.close());
  await restarted.models.apply(studio.models.settings);
  const app = createApp(async () => restarted);
  const client = new OpenAI({
    baseURL: "http://localhost/v1",
    apiKey,
    fetch: async (url, init) => app.request(url, init),
  });
  const behaviors = async (messages: typeof third, user_model = {}) => {
    const fields = { studio: { conversation_id: "gateway", user_model } };
    const { headers } = await client.chat.completions.create({ model, messages, ...fields }).asResponse();
    return [headers.get("x-studio-behaviors"), headers.get("x-studio-rebuilt")];
  };
  expect(await behaviors(third, { tier: "premium" })).toEqual(["stress", null]);
  expect(await behaviors(third.slice(1))).toEqual(["stress", null]);
  const body = { service: model, conversation_id: "rest", messages: asRest(third) };
  expect(await client.post("http://localhost/api/v1/turns", { body })).toMatchObject({
    behaviors: ["stress"],
  });

  await forgetConversation(restarted, { conversation_id: "gateway" }, "admin");
  expect(await behaviors(third)).toEqual(["medical-emergency", "true"]);
});
