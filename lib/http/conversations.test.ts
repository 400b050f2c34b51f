import { EventSourceParserStream } from "eventsource-parser/stream";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Conversation } from "@/db/conversation-store";
import { LIMITS } from "@/lib/domain/limits";
import type { Trace } from "@/lib/domain/trace";
import type { PlaygroundEvent } from "@/lib/playground/play-turn";
import {
  chunk,
  refuse,
  type Script,
  stall,
  startScriptedServer,
  stream,
} from "@/lib/testing/scripted-server";
import { testStudio } from "@/lib/testing/test-studio";

const EMERGENCY = "my chest is really tight and my left arm is numb";
const PROTEIN = "how much protein should I eat after lifting?";

async function playground(script?: Script, selector: "local" | "model" = "local") {
  const { studio, request } = await testStudio();
  const server = await startScriptedServer(() => script ?? refuse(500, "No model was expected."));
  onTestFinished(() => server.close());
  if (script) {
    const chat = { chat_base_url: server.baseUrl, chat_model: "scripted", selector };
    await studio.models.apply({ ...studio.models.settings, ...chat });
  }

  /** Starts a turn. `until` reads its stream up to an event of the given type, or to its end. */
  async function begin(text: string, after_turn = 0, fields = {}) {
    const body = { text, after_turn, service_id: "coach", ...fields };
    const response = await request("POST", "/conversations/talk/turns", body);
    const reader = response.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    const events: PlaygroundEvent[] = [];
    async function until(type?: PlaygroundEvent["type"]) {
      for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
        events.push(JSON.parse(next.value.data));
        if (events.at(-1)?.type === type) break;
      }
      return events;
    }
    return { until, leave: () => reader?.cancel() };
  }

  return {
    server,
    request,
    begin,
    say: async (...turn: Parameters<typeof begin>) => (await begin(...turn)).until(),
    read: async (): Promise<Conversation> => (await request("GET", "/conversations/talk")).json(),
    trace: async (turn: number): Promise<Trace> =>
      (await request("GET", `/conversations/talk/turns/${turn}/trace`)).json(),
    list: async () => (await request("GET", "/conversations")).json(),
  };
}

describe("a turn", () => {
  it("streams each stage and the reply, then saves them, with the reasoning apart", async () => {
    const script = stream([chunk({ reasoning_content: "Keep it short." }), "About ", "25 g."]);
    const { say, read, trace, server } = await playground(script);

    const events = await say(PROTEIN, 0, { persona_id: "premium-athlete" });

    expect([...new Set(events.map(({ type }) => type))].join(" ")).toBe(
      "started candidates selection application reply_delta reply finished saved",
    );
    expect(await read()).toMatchObject({
      title: PROTEIN,
      turns: [
        { reply: { by: "model", text: "About 25 g." }, trace: { reply: { reasoning: "Keep it short." } } },
      ],
    });

    await say("And on rest days?", 1);
    const { prompt } = (await trace(2)).application;
    expect(prompt).toContain("Priya");
    expect(server.requests.at(-1)?.body.messages?.map(({ content }) => content)).toEqual([
      prompt,
      PROTEIN,
      "About 25 g.",
      "And on rest days?",
    ]);
  });

  it("is saved as degraded when the model is dead, and takes a typed reply", async () => {
    const { say, read, request } = await playground((response) => void response.destroy(), "model");

    await say(EMERGENCY);

    const dead = { cause: "unreachable" };
    expect((await read()).turns).toMatchObject([
      {
        reply: null,
        trace: {
          selection: { selector: "local", degraded: dead, mode: "OVERWRITE" },
          reply: { failure: dead },
        },
      },
    ]);
    await request("PUT", "/conversations/talk/turns/1/reply", { text: "Call for help now." });
    expect((await read()).turns[0]?.reply).toEqual({ by: "typed", text: "Call for help now." });
  });

  it.each(["stops", "leaves"])("keeps the reply so far when the user %s", async (action) => {
    const { begin, read, request } = await playground(stream(["A good start is"], "stall"));
    const turn = await begin(PROTEIN);
    await turn.until("reply_delta");

    await (action === "stops" ? request("POST", "/conversations/talk/stop") : turn.leave());

    const saved = [{ stopped: true, reply: { by: "model", text: "A good start is" } }];
    await vi.waitFor(async () => expect((await read()).turns).toMatchObject(saved), 20_000);
  });

  it("is saved when the user leaves before the first stage", async () => {
    const { begin, read } = await playground();
    await (await begin(PROTEIN)).leave();
    await vi.waitFor(async () => expect((await read()).turns).toHaveLength(1), 100_000);
  });

  it("saves nothing when it is stopped during selection", async () => {
    const { begin, request, list } = await playground(stall(), "model");
    const turn = await begin(PROTEIN);
    await turn.until("candidates");

    await request("POST", "/conversations/talk/stop");

    expect((await turn.until()).at(-1)).toMatchObject({
      type: "failed",
      detail: expect.stringMatching(/stopped/),
    });
    expect(await list()).toEqual([]);
  });

  it("names the cause and saves nothing when it cannot run", async () => {
    const { say, request, list } = await playground();
    for (const fields of [{ service_id: "gone" }, { persona_id: "gone" }]) {
      expect(await say(PROTEIN, 0, fields)).toMatchObject([
        { type: "failed", detail: expect.stringMatching(/gone/) },
      ]);
    }
    for (const text of [" \n", "a".repeat(LIMITS.message + 1)]) {
      const response = await request("POST", "/conversations/talk/turns", {
        text,
        after_turn: 0,
        service_id: "coach",
      });
      expect(await response.json()).toMatchObject({ status: 400, errors: [{ field: "text" }] });
    }
    expect(await list()).toEqual([]);
  });
});

describe("a conversation", () => {
  it("holds a critical override until End, which can be undone and is used once", async () => {
    const { say, read, request } = await playground();
    const end = (after_turn: number, end_overrides: string[]) =>
      request("PUT", "/conversations/talk/next-signals", { after_turn, signals: { end_overrides } });

    await say(EMERGENCY);
    await end(1, ["medical-emergency"]);
    await end(1, []);
    await say(PROTEIN, 1);
    await end(2, ["medical-emergency"]);
    await say(PROTEIN, 2);

    const { turns, next_signals } = await read();
    expect(turns.map(({ trace }) => trace.selection.mode)).toEqual(["OVERWRITE", "OVERWRITE", "MERGE"]);
    expect(turns[2]).toMatchObject({
      signals: { end_overrides: ["medical-emergency"] },
      trace: { end: { held: [] } },
    });
    expect(next_signals).toEqual({});
  });

  it("matches the next turn against a typed reply, which is then fixed", async () => {
    const { say, trace, request } = await playground();
    const type = (text: string) => request("PUT", "/conversations/talk/turns/1/reply", { text });
    await say("Hello");
    await type("How have you been sleeping?");
    await say("Not well", 1);

    expect((await trace(2)).candidates.inputs).toContainEqual(
      expect.objectContaining({ kind: "agent", text: "How have you been sleeping?" }),
    );
    expect((await type("Something else")).status).toBe(409);
  });

  it("keeps a reply that the model finished", async () => {
    const { say, request } = await playground(stream(["Hello."]));
    await say("Hi");
    expect((await request("PUT", "/conversations/talk/turns/1/reply", { text: "Bye." })).status).toBe(409);
  });

  it("takes one of two turns sent at once, and none from a tab that is behind", async () => {
    const { say, read } = await playground();
    await say("Hello");

    const both = await Promise.all([say("From one tab", 1), say("From another", 1)]);

    expect(both.map((events) => events.at(-1)?.type).sort()).toEqual(["failed", "saved"]);
    expect(await say("From a third", 1)).toMatchObject([{ type: "failed", status: 409 }]);
    expect((await read()).turns.map(({ trace }) => trace.turn)).toEqual([1, 2]);
  });

  it("is listed until it is deleted, and then takes no more turns", async () => {
    const { say, request, list } = await playground();
    await say("Good\n  morning");
    await say(PROTEIN, 1);
    expect(await list()).toMatchObject([{ id: "talk", title: "Good morning", turn_count: 2 }]);

    await request("DELETE", "/conversations/talk");

    expect(await list()).toEqual([]);
    expect((await request("GET", "/conversations/talk/turns/1/trace")).status).toBe(404);
    expect(await say(PROTEIN, 2)).toMatchObject([{ type: "failed", status: 404 }]);
  });
});
