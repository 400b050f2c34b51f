import { describe, expect, it } from "vitest";
import { answer, chunk, stream } from "@/testing/scripted-server";
import { CALL_911, CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";

const start = gatewayStudios();

async function setUp(isStream: boolean) {
  const { client, script } = await start();
  return async (written: string, ending: "stop" | "length" = "stop", said = CHEST_PAIN) => {
    const request = { model: "coach", messages: [user(said)] };
    const parts: { content?: string | null; reasoning_content?: string }[] = [];
    script(isStream ? stream(written.match(/.{1,3}/gs) ?? [], ending) : answer(written, ending));
    if (isStream) {
      for await (const { choices } of await client.chat.completions.create({ ...request, stream: true })) {
        parts.push(choices[0].delta);
      }
    } else parts.push((await client.chat.completions.create(request)).choices[0].message);
    return [
      parts.map(({ content }) => content).join(""),
      parts.map((part) => part.reasoning_content).join(""),
    ];
  };
}

describe.each([true, false])("reasoning (stream: %s)", (isStream) => {
  it("leaves the content for a field of its own, and never passes for required wording", async () => {
    const reply = await setUp(isStream);
    expect(await reply(`<think>${CALL_911}</think>\n\nSit down.`)).toEqual([
      `Sit down.\n\n${CALL_911}`,
      CALL_911,
    ]);
    expect(await reply("<think>This may be", "length")).toEqual([CALL_911, "This may be"]);
    expect(await reply("<think>Never closed")).toEqual([CALL_911, "Never closed"]);
    expect(await reply(" and 1 < 2 <thin", "stop", STRESS)).toEqual([" and 1 < 2 <thin", ""]);
  });

  it.each(["Okay, they are tense.", "Thinking Process:\n1. Tense.", "嗯，用户很紧张。"])(
    "stays out of a model's very first reply, with no opening tag: %j",
    async (thought) => {
      const reply = await setUp(isStream);
      expect(await reply(`${thought}</think>\n\nBreathe.`, "stop", STRESS)).toEqual(["Breathe.", thought]);
    },
  );

  it("is told from an ordinary first reply that is cut short", async () => {
    const reply = await setUp(isStream);
    expect(await reply("Okay, breathe and", "length", STRESS)).toEqual(["Okay, breathe and", ""]);
    expect(await reply("Okay, the user is", "length", STRESS)).toEqual(["", "Okay, the user is"]);
    for (const text of ["1. Open the user menu and", "请打开用户设置，然后"])
      expect(await reply(text, "length", STRESS)).toEqual([text, ""]);
    for (const text of ["1. **Analyze** what the user", "嗯，用户很紧张"])
      expect(await reply(text, "length", STRESS)).toEqual(["", text]);
  });

  it("is held back once a model has shown that it omits the opening tag", async () => {
    const reply = await setUp(isStream);
    const written = `Say: ${CALL_911} Yes.</think>Sit down.`;
    const [first] = await reply(written);
    expect(first.endsWith(`Sit down.\n\n${CALL_911}`)).toBe(true);
    if (!isStream) expect(first).not.toContain("Say");
    expect(await reply(written)).toEqual([`Sit down.\n\n${CALL_911}`, `Say: ${CALL_911} Yes.`]);
    expect(await reply("I must", "length")).toEqual([CALL_911, "I must"]);
    expect(await reply("Breathe.", "stop", STRESS)).toEqual(["Breathe.", ""]);
  });
});

async function streaming() {
  const { client, script } = await start();
  return async (pieces: (string | object)[], fields = {}) => {
    script(stream(pieces));
    const request = { model: "coach", messages: [user(STRESS)], stream: true as const, ...fields };
    const shown: string[] = [];
    for await (const { choices } of await client.chat.completions.create(request))
      shown.push(choices[0].delta.content);
    return shown.filter(Boolean);
  };
}

it("an ordinary model streams from its first reply on, and a wrong suspicion costs one whole reply", async () => {
  const shown = await streaming();
  expect(await shown(["Breathe ", "slowly."], { reasoning_effort: "low" })).toEqual(["Breathe ", "slowly."]);
  expect(await shown(["Okay, ", "breathe."])).toEqual(["Okay, breathe."]);
  expect(await shown(["Okay, ", "breathe."])).toEqual(["Okay, ", "breathe."]);
  const parsed = [chunk({ reasoning: "Tense." }), "Okay, ", "breathe."];
  expect(await shown(parsed, { reasoning_effort: "high" })).toEqual(["Okay, ", "breathe."]);
});

it("a reply with thinking off does not vouch for a model that its server names as a reasoning one", async () => {
  const shown = await streaming();
  await shown(["Breathe."], { chat_template_kwargs: { enable_thinking: false } });
  const named = (content: string) => ({ ...chunk({ content }), model: "Qwen/QwQ-32B" });
  expect(await shown([named("Stress. Be kind."), named("</think>Breathe.")])).toEqual(["Breathe."]);
});

it.each([
  ["vLLM", { id: "chatcmpl-0123456789abcdef" }],
  ["SGLang", { id: "0123456789abcdef0123456789abcdef" }],
  ["a proxy", { id: "chatcmpl-01234567-89ab-cdef-0123-456789abcdef" }],
  ["llama.cpp", { id: "chatcmpl-Zx", system_fingerprint: "b9000-0123abcd" }],
])("a renamed model on %s keeps its first reasoning to itself, however that opens", async (_, marks) => {
  const shown = await streaming();
  const from = (fields: object, pieces: string[]) =>
    pieces.map((content) => ({ ...chunk({ content }), model: "gpt-4o", ...fields }));
  expect(await shown(from(marks, ["Stress. Be kind.", "</think>Breathe."]))).toEqual(["Breathe."]);
  const hosted = { id: "chatcmpl-8kZyXwVuTsRqPoNmLkJiHgFeDcBa9", system_fingerprint: "fp_0123456789" };
  const pieces = ["Breathe ", "slowly."];
  expect(await shown(from(hosted, pieces), { reasoning_effort: "low" })).toEqual(pieces);
});

it("a model's name and a mention of the user do not make reasoning of a reply that is cut short", async () => {
  const { client, script } = await start();
  const content = "Ask an admin to add the user to";
  script(stream([{ ...chunk({ content }), model: "qwen2.5-7b-instruct" }], "length"));
  const reply = await client.chat.completions.create({
    model: "coach",
    messages: [user(STRESS)],
    stream: true,
  });
  let shown = "";
  for await (const { choices } of reply) shown += choices[0].delta.content ?? "";
  expect(shown).toBe(content);
});
