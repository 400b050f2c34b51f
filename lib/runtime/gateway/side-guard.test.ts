import { describe, expect, it } from "vitest";
import { answer, chunk, send, stream } from "@/testing/scripted-server";
import { CALL_911, CHEST_PAIN, gatewayStudios, user } from "@/testing/test-gateway";
import { SideGuard } from "./side-guard";

const start = gatewayStudios();
const base64 = (text: string) => Buffer.from(text).toString("base64");

describe.each([true, false])("forbidden content beside the reply (stream: %s)", (isStream) => {
  it("reaches the caller in no field, and the reply keeps its wording", async () => {
    const { run, script } = await start();
    const [bad, good] = ["It is probably nothing. ", "Sit down."];
    const text = bad + good;
    const fields = [
      (piece: string) => ({ reasoning_content: piece }),
      (piece: string) => ({ reasoning: piece, reasoning_details: [{ type: "reasoning.text", text: piece }] }),
      (piece: string) => ({ reasoning_content: piece, thinking_blocks: [{ thinking: piece }] }),
      (piece: string) => ({ audio: { id: "sound", transcript: piece, data: base64(piece) } }),
    ];
    const scripts = fields.map((field) =>
      isStream
        ? stream([text.slice(0, 10), text.slice(10)].map((piece) => chunk(field(piece))))
        : send({ choices: [{ message: field(text), finish_reason: "stop" }] }),
    );
    const tagged = `<think>${text}</think>`;
    for (const one of [...scripts, isStream ? stream([tagged]) : answer(tagged)]) {
      script(one);
      const request = { model: "coach", messages: [user(CHEST_PAIN)], stream: isStream };
      const body = await (await run("POST", "/v1/chat/completions", request)).text();
      expect(body).not.toMatch(/It is|nothing|"audio"/);
      for (const kept of [good, CALL_911]) expect(body).toContain(kept);
    }
  });
});

it("withholds log probabilities, which spell out what was cut", async () => {
  const { run, script } = await start();
  const content = "It is probably nothing. Sit down.";
  const logprobs = { content: [{ token: content, logprob: 0 }] };
  script(send({ choices: [{ message: { content }, logprobs, finish_reason: "stop" }] }));
  const request = { model: "coach", messages: [user(CHEST_PAIN)], logprobs: true };
  const body = await (await run("POST", "/v1/chat/completions", request)).text();
  expect([body.includes("Sit down."), body.includes("nothing")]).toEqual([true, false]);
});

it("gives clean audio and signed reasoning whole, and the last of the reasoning ahead of the reply", () => {
  const guard = new SideGuard(["sleep it off"]);
  const signed = [{ text: "Be kind" }, { signature: "abc" }];
  const passed = [
    guard.pass({ content: "", reasoning: "Be kind", reasoning_details: [signed[0]] }, false),
    guard.pass({ content: "Sit", audio: { id: "sound", transcript: "Sit", data: base64("a") } }, false),
    guard.pass({ content: "", refusal: "No. Sleep it off.", reasoning_details: [signed[1]] }, false),
    guard.pass({ content: "", audio: { transcript: " down.", data: base64("b"), expires_at: 1 } }, true),
  ];
  expect(passed).toEqual([
    { content: "", reasoning: "" },
    { content: "Sit", reasoning: "Be kind" },
    { content: "", refusal: "No. " },
    {
      content: "",
      reasoning_details: signed,
      audio: { id: "sound", transcript: "Sit down.", data: base64("ab"), expires_at: 1 },
    },
  ]);
});

it("counts a reply that is cut to nothing as a failure of the model", async () => {
  const { run, script, record } = await start();
  const messages = [user("I've been making myself sick after dinner so I don't gain weight")];
  for (const text of ["Set a goal weight.", "Set a goal weight. That sounds hard."]) {
    script(answer(text));
    await run("POST", "/v1/chat/completions", { model: "coach", messages });
  }
  expect(record.mock.calls.map(([{ trace }]) => trace.reply?.failure?.cause)).toEqual([
    "filtered",
    undefined,
  ]);
});
