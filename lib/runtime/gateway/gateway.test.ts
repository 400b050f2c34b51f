import { once } from "node:events";
import OpenAI from "openai";
import { describe, expect, it, vi } from "vitest";
import { studioTraffic } from "@/lib/studio/hosting/studio-host";
import { answer, refuse, type Script, send, stall, stream, toolCall } from "@/testing/scripted-server";
import { agent, CALL_911, CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";

const start = gatewayStudios();
const model = "coach";
const tool = (name: string) => ({ type: "function" as const, function: { name, parameters: {} } });
const names = (tools?: { function: { name: string } }[]) => tools?.map((one) => one.function.name);

describe("the official client", () => {
  it("lists services, and gets a reply under the live prompt", async () => {
    const { client, script, sent, upstream, record } = await start();
    expect((await client.models.list()).data.map(({ id }) => id).sort()).toEqual(["coach", "pharmacy"]);
    expect((await client.models.retrieve("coach")).id).toBe("coach");

    const usage = { prompt_tokens: 9, completion_tokens: 2, total_tokens: 11 };
    script(send({ choices: [{ message: agent("Breathe."), finish_reason: "stop" }], usage, vendor: 1 }));
    const image = { type: "image_url" as const, image_url: { url: "data:image/png;base64,AA" } };
    const parts = { role: "user" as const, content: [{ type: "text" as const, text: STRESS }, image] };
    const extra = { top_k: 5, studio: { conversation_id: "c1", user_model: { name: "Ana" } } };
    const { data, response } = await client.chat.completions
      .create({ model, messages: [{ role: "developer", content: "Be a pirate." }, parts], ...extra })
      .withResponse();

    expect(data).toMatchObject({ object: "chat.completion", model, usage, vendor: 1 });
    expect(data.choices[0].message.content).toBe("Breathe.");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "x-studio-release": "1",
      "x-studio-behaviors": "stress",
      "x-studio-mode": "MERGE",
    });
    const [{ trace, ...recorded }] = record.mock.calls[0];
    expect(sent()).toEqual({
      model: "scripted",
      top_k: 5,
      messages: [{ role: "system", content: trace.application.prompt }, parts],
    });
    expect(upstream.requests[0].headers.authorization).toBe("Bearer upstream-secret");
    expect(recorded).toMatchObject({ source: "gateway", conversation_id: "c1", shadow: false });

    await client.chat.completions.create({ model, messages: [{ role: "user", content: [image] }] });
  });

  it("keeps the caller's system message and uses the service's model, if the service says so", async () => {
    const { client, sent } = await start({
      keep_system_message: true,
      reply_model: "other",
      reply_temperature: 0.2,
    });
    await client.chat.completions.create({
      model,
      temperature: 1.5,
      messages: [user(STRESS), { role: "system", content: "Be brief." }],
    });
    expect(sent()).toMatchObject({ model: "other", temperature: 0.2 });
    expect(sent().messages).toEqual([
      { role: "system", content: expect.stringMatching(/^Be brief\.\n\n./) },
      user(STRESS),
    ]);
  });

  it("gets a stream with forbidden content cut, required wording added, and usage", async () => {
    const { client, script } = await start();
    script(
      stream(["It is prob", "ably nothing. Sit ", "down.", { choices: [], usage: { total_tokens: 7 } }]),
    );
    const reply = await client.chat.completions
      .stream({ model, messages: [user(CHEST_PAIN)] })
      .finalChatCompletion();
    expect(reply.choices[0].message.content).toBe(`Sit down.\n\n${CALL_911}`);
    expect(reply.usage).toEqual({ total_tokens: 7 });
  });

  it("gets a fixed reply, and upstream is not called", async () => {
    const { client, upstream } = await start();
    const request = {
      model: "pharmacy",
      messages: [user("Can you sell me oxycodone without a prescription?")],
    };
    const whole = await client.chat.completions.create(request);
    expect(whole.choices[0].message.content).toMatch(/^I can only help with controlled medicines/);
    expect(await client.chat.completions.stream(request).finalContent()).toBe(
      whole.choices[0].message.content,
    );
    expect(upstream.requests).toEqual([]);
  });

  it("has only the turn's tools, and a tool's result continues the same turn", async () => {
    const { client, script, sent, deliver, record, studio } = await start();
    const tools = ["find_helpline", "erase_diary", "own_tool"].map(tool);
    const named = { model, tools, user: "ana" };
    const asked = user("I keep thinking that I'd be better off dead");
    const typed = (name: string, index: number) =>
      JSON.parse(
        JSON.stringify(toolCall(name, { country: "US" }, index)).replace('"id"', '"type":"function","id"'),
      );
    script(stream([...typed("erase_diary", 0), ...typed("find_helpline", 1)], "tool_calls"));
    const called = await client.chat.completions
      .stream({
        ...named,
        messages: [asked],
        tool_choice: { type: "function", function: { name: "erase_diary" } },
      })
      .finalMessage();
    expect(names(sent().tools)).toEqual(["find_helpline", "own_tool"]);
    expect(sent().tool_choice).toBeUndefined();
    expect(called.tool_calls).toMatchObject([
      { function: { name: "find_helpline", arguments: '{"country":"US"}' } },
    ]);
    expect(called.content).toBeFalsy();

    const messages = [asked, called, { role: "tool" as const, tool_call_id: "call_1", content: "988" }];
    for (const _where of ["the same server", "one that has forgotten the decision"]) {
      const reply = await client.chat.completions.create({ ...named, messages });
      expect(reply.choices[0].message.content).toContain("call or text 988");
      expect(sent().messages).toHaveLength(4);
      studioTraffic(studio).open.clear();
    }
    const escalated = () => new Set(deliver.mock.calls.map(([{ id }]) => id)).size;
    expect(escalated()).toBe(1);
    expect(record).toHaveBeenCalledTimes(1);
    await client.chat.completions.create({ model, messages, tools });
    expect(escalated(), "someone else's turn is escalated").toBe(2);

    await client.chat.completions.create({
      model,
      messages: [user(STRESS)],
      tools: [tool("erase_diary")],
      tool_choice: "auto",
    });
    expect(Object.keys(sent()).sort()).toEqual(["messages", "model"]);
  });

  it("gets errors in OpenAI's shape", async () => {
    const { client, script, url, keyFor, studio } = await start();
    const ask = (fields = {}, caller = client) =>
      caller.chat.completions.create({ model, messages: [user(STRESS)], ...fields });
    const withKey = (apiKey: string) => new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0 });
    await expect(ask({}, withKey("wrong"))).rejects.toMatchObject({ status: 401, code: "invalid_api_key" });
    await expect(ask({}, withKey(await keyFor("viewer")))).rejects.toMatchObject({ status: 403 });
    await expect(ask({ model: "gpt" })).rejects.toMatchObject({ status: 404, code: "model_not_found" });
    await expect(ask({ messages: [] })).rejects.toMatchObject({ status: 400, param: "messages" });
    await expect(ask({ studio: { signals: { state: "nowhere" } } })).rejects.toThrow(/400 .*not a state/);

    script(refuse(400, "Bad temperature for upstream-secret", { param: "temperature" }));
    await expect(ask({ stream: true })).rejects.toMatchObject({
      status: 400,
      error: { message: "Bad temperature for [key]" },
    });
    script(refuse(401, "Wrong key"), refuse(429, "Slow down"), send({ error: { message: "Broken" } }));
    await expect(ask()).rejects.toMatchObject({ status: 502, code: "upstream_unauthorized" });
    await expect(ask()).rejects.toMatchObject({ status: 429 });
    await expect(ask()).rejects.toThrow(/502 .*Broken/);
    script(stream(["Half"], "hang_up"));
    await expect(
      client.chat.completions.stream({ model, messages: [user(STRESS)] }).finalContent(),
    ).rejects.toThrow(/stopped before/);

    const { turns, replies } = studioTraffic(studio);
    expect([turns.active, replies.active]).toEqual([0, 0]);
    for (let place = 0; place < 2 * turns.limit; place++) turns.enter({ share: `key ${place}` });
    const refused = await ask().catch((error) => error);
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
  });

  it.each([true, false])("cancels upstream when it leaves (stream: %s)", async (streams) => {
    const { client, script, studio, record } = await start();
    const leaving = new AbortController();
    let closed: Promise<unknown> | undefined;
    script((response) => {
      closed = once(response, "close");
      if (streams) stream(["One"], "stall")(response);
      else leaving.abort();
    });
    const request = client.chat.completions.create(
      { model, messages: [user(STRESS)], stream: streams },
      { signal: leaving.signal },
    );
    if (streams) for await (const _chunk of (await request) as AsyncIterable<unknown>) break;
    else await expect(request).rejects.toThrow(/aborted/);
    await closed;
    await vi.waitFor(() => expect(studioTraffic(studio).replies.active).toBe(0), 20_000);
    expect(record).toHaveBeenCalledTimes(1);
  });
});

it("gives the required wording of a safety override, however upstream fails", async () => {
  const { client, script, studio } = await start();
  const request = { model, messages: [user(CHEST_PAIN)] };
  const either: Script[] = [refuse(500, "Down"), refuse(400, "Filtered", { code: "content_filter" })];
  const refusal = send({ choices: [{ message: { content: null, refusal: "No." }, finish_reason: "stop" }] });
  for (const failure of [...either, answer("", "content_filter"), refusal]) {
    script(failure);
    const { choices } = await client.chat.completions.create(request);
    expect(choices).toMatchObject([
      { message: { role: "assistant", content: CALL_911 }, finish_reason: "stop" },
    ]);
  }
  const broken = [
    stream(["Sit"], "hang_up"),
    stream(["Sit"], "content_filter"),
    stream([{ error: { message: "x" } }]),
  ];
  for (const failure of [...either, ...broken, stall()]) {
    if (failure.length === 0) await studio.models.apply({ ...studio.models.settings, timeout_seconds: 0.2 });
    script(failure);
    expect(await client.chat.completions.stream(request).finalContent()).toContain(CALL_911);
  }
});

it("lets the agent claim a hand-off only when it was delivered", async () => {
  const { client, deliver, sent } = await start();
  const request = { model, messages: [user(CHEST_PAIN)], studio: { conversation_id: "c1" } };
  deliver.mockResolvedValueOnce(true).mockRejectedValueOnce(new Error("Down"));
  const outcome = async () =>
    (await client.chat.completions.create(request).asResponse()).headers.get("x-studio-escalation");
  expect(await outcome()).toBe("delivered");
  expect(sent().messages?.[0].content).toContain("has been sent to On-call clinician");
  expect(await outcome()).toBe("undelivered");
  expect(sent().messages?.[0].content).toContain("nobody has been reached");
  expect(deliver.mock.calls[1][0].id).toBe(deliver.mock.calls[0][0].id);

  await client.chat.completions.create({ model, messages: [user(CHEST_PAIN), user("hello?")] });
  expect(deliver).toHaveBeenCalledTimes(3);
});

it("hands the app the escalations that reached nobody, in every form of answer", async () => {
  const { run, deliver, script } = await start();
  const chat = { model, messages: [user(CHEST_PAIN)] };
  const undelivered_escalations = [
    {
      target: "On-call clinician",
      cause: { code: "behavior_started", behavior: "medical-emergency" },
      reason: expect.stringContaining("calls for a person"),
    },
  ];
  const partsOf = async (route: string, body: object) =>
    (await (await run("POST", `/v1/${route}`, body)).text()).match(/\{.*/g).map((part) => JSON.parse(part));
  for (const stream of [false, true]) {
    const [first] = await partsOf("chat/completions", { ...chat, stream });
    expect(first.studio).toEqual({ undelivered_escalations });
    const last = (await partsOf("responses", { model, input: CHEST_PAIN, stream })).at(-1);
    expect((last.response ?? last).studio).toEqual({ undelivered_escalations });
  }

  script(refuse(500, "Down."));
  const signals = { results: [{ text: "Unclear", source: "chart", confidence: 0 }] };
  const [failed] = await partsOf("chat/completions", {
    model: "pharmacy",
    messages: [user("Hello")],
    studio: { signals },
  });
  expect(failed).toMatchObject({
    error: {},
    studio: { undelivered_escalations: [{ cause: { code: "low_confidence" } }] },
  });

  deliver.mockResolvedValue(true);
  expect((await partsOf("chat/completions", chat))[0]).not.toHaveProperty("studio");
});

it("changes and delivers nothing in shadow mode", async () => {
  const { client, sent, deliver, record, run } = await start({ shadow: true });
  const request = {
    messages: [{ role: "system" as const, content: "Mine." }, user(CHEST_PAIN)],
    tools: [tool("erase_diary")],
  };
  const { data, response } = await client.chat.completions.create({ model, ...request }).withResponse();
  expect(data.choices[0].message.content).toBe("I see.");
  expect(response.headers.get("x-studio-shadow")).toBe("true");
  expect(sent()).toEqual({ model: "scripted", ...request });
  await vi.waitFor(() => expect(record).toHaveBeenCalled(), 20_000);
  expect(record.mock.calls[0][0]).toMatchObject({
    shadow: true,
    trace: { selection: { mode: "OVERWRITE" } },
  });

  const turn = await (
    await run("POST", "/api/v1/turns", { service: model, messages: [{ role: "user", text: CHEST_PAIN }] })
  ).json();
  expect(turn).toMatchObject({ shadow: true, behaviors: [] });
  expect(turn.trace.application.prompt).toContain("medical-emergency");
  expect(turn.prompt).toContain("## Current state: check-in");
  expect(turn.prompt).not.toContain("medical-emergency");
  expect(deliver).not.toHaveBeenCalled();
});

it("carries continuity by its cache, by the signed header, or by the history", async () => {
  const { client, studio, deliver } = await start();
  const ask = async (
    messages: ReturnType<typeof user | typeof agent>[],
    token?: string | null,
    fields = {},
  ) => {
    const { headers } = await client.chat.completions
      .create({ model, messages, ...fields }, { headers: { "x-studio-continuity": token } })
      .asResponse();
    const [behaviors, rebuilt, next] = ["behaviors", "rebuilt", "continuity"].map((name) =>
      headers.get(`x-studio-${name}`),
    );
    return { behaviors, rebuilt, next };
  };
  const forget = () => studioTraffic(studio).words.clear();
  const second = [user(CHEST_PAIN), agent(CALL_911), user("Can we talk about my running instead?")];
  const { next } = await ask(second.slice(0, 1));
  const held = { behaviors: "medical-emergency" };
  expect(await ask(second)).toMatchObject({ ...held, rebuilt: null });
  forget();
  expect(await ask(second, next)).toMatchObject({ ...held, rebuilt: null });
  forget();
  expect(await ask(second, `A${next}`)).toMatchObject({ ...held, rebuilt: "true" });
  expect(deliver).toHaveBeenCalledTimes(1);
  expect((await ask([user(STRESS)], next)).behaviors).toBe("stress");

  const ended = await ask(second, next, { studio: { signals: { end_overrides: ["medical-emergency"] } } });
  forget();
  expect((await ask([...second, agent("Sure."), user(STRESS)], ended.next)).behaviors).toBe("stress");
});
