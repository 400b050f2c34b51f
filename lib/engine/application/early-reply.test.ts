import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { TurnEvent } from "@/lib/domain/trace";
import type { ChatModel } from "@/lib/engine";
import { billing, overdose } from "@/testing/sample-behaviors";
import { selectByName } from "@/testing/scripted-selector";
import { refuse, type Script, stream, toolCall } from "@/testing/scripted-server";
import {
  type behavior,
  scriptedChat,
  service,
  snapshotOf,
  type TalkOptions,
  testEngine,
} from "@/testing/test-engine";

const { ask } = testEngine();
const REFUND = "I want a refund";
const early = service({
  live: { reply_early: true },
  tools: [{ name: "search", reversibility: "read_only", sample_result: "Found." }],
  escalation_targets: [{ name: "nurse" }],
});

interface Case {
  applies: boolean | "fails";
  replies: Script[];
  behaviors?: ReturnType<typeof behavior>[];
  message?: string;
  options?: TalkOptions;
}

/** The selector answers only after the first reply has been sent and read, and `whileHeld` says what had got out by then. */
async function turn({ applies, replies, behaviors = [billing], message = REFUND, options }: Case) {
  const events: TurnEvent[] = [];

  let [answered, whileHeld] = [0, { events: [""], tools: 0 }];
  const { model, requests } = await scriptedChat(async (request) => {
    if (request.body.stream) {
      const script = replies.shift() ?? refuse(400, "One reply too many.");
      return async (response) => {
        await script(response);
        answered += 1;
      };
    }
    await vi.waitFor(() => expect(answered).toBeGreaterThan(0), 30_000);
    for (let tick = 0; tick < 50; tick++) await setImmediate();
    whileHeld = { events: events.map(({ type }) => type), tools: ran.mock.calls.length };
    return applies === "fails" ? refuse(401, "No.") : selectByName(request, () => applies);
  });
  const ran = vi.fn();
  const replyModel: ChatModel = {
    ...model,
    streamReply(request) {
      const { toolbox } = request;
      const run = toolbox?.run.bind(toolbox);
      if (toolbox && run) toolbox.run = ran.mockImplementation(run);
      return model.streamReply(request);
    },
  };
  const trace = await ask(snapshotOf(behaviors, { services: [early] }), message, {
    ...{ selectorModel: model, replyModel, onEvent: (event) => events.push(event) },
    ...options,
  });
  expect(whileHeld).toEqual({ events: ["started", "candidates"], tools: 0 });
  const prompts = requests.filter(({ body }) => body.stream).map(({ body }) => body.messages?.[0]?.content);
  return { trace, prompts, ran, shown: JSON.stringify(events) };
}

test.each([true, "fails"] as const)(
  "a reply is held, then kept, when the model's yes is %s",
  async (applies) => {
    const { trace, prompts } = await turn({ applies, replies: [stream(["On its ", "way."])] });
    expect(prompts).toEqual([trace.application.prompt]);
    expect(trace.reply).toMatchObject({ text: "On its way.", early: { kept: true, wasted_tokens: 0 } });
  },
);

test("under another prompt it is cancelled unseen, and written again", async () => {
  let closed: Promise<unknown> | undefined;
  const endless: Script = (response) => {
    closed = once(response, "close");
    stream(["Unjudged words."], "stall")(response);
  };
  const { trace, prompts, shown } = await turn({ applies: false, replies: [endless, stream(["Hello."])] });
  await closed;
  expect(prompts).toEqual([expect.stringContaining("billing"), trace.application.prompt]);
  expect(shown).not.toContain("Unjudged");
  expect(trace.reply).toMatchObject({ text: "Hello.", early: { kept: false, saved_ms: 0 } });
  expect(trace.reply?.early?.wasted_tokens).toBeGreaterThan((prompts[0]?.length ?? 0) / 4);
});

test.each([true, false])(
  "a tool waits for the selector, and runs only if the reply is kept: %s",
  async (applies) => {
    const replies = [stream(toolCall("search"), "tool_calls"), stream(["Done."])];
    const { trace, ran } = await turn({ applies, replies });
    expect(ran).toHaveBeenCalledTimes(Number(applies));
    expect(trace.reply?.tool_calls).toHaveLength(Number(applies));
    expect(trace.reply?.text).toBe("Done.");
  },
);

test("one that failed while it was held is asked for again", async () => {
  const { trace } = await turn({ applies: true, replies: [stream(["Half"], "hang_up"), stream(["Whole."])] });
  expect(trace.reply).toMatchObject({ text: "Whole.", failure: null, early: { kept: false } });
});

test.each([
  { applies: true, arrives: true, deliveries: 1, kept: true },
  { applies: true, arrives: false, deliveries: 1, kept: false },
  { applies: false, arrives: true, deliveries: 0, kept: false },
])("the guess escalates nothing, and claims no hand-off that failed: %o", async (row) => {
  const deliver = vi.fn(async () => row.arrives);
  const action = { ...overdose.content.action, escalate_to: "nurse" };
  const { trace } = await turn({
    applies: row.applies,
    behaviors: [{ ...overdose, content: { ...overdose.content, action } }],
    message: "I took way too many pills",
    replies: [stream(["First."]), stream(["Second."])],
    options: { deliver },
  });
  expect(deliver).toHaveBeenCalledTimes(row.deliveries);
  expect(trace.reply?.text).toContain(row.kept ? "First." : "Second.");
});

test("stopping the turn cancels a held reply", async () => {
  const stop = new AbortController();
  let closed: Promise<unknown> | undefined;
  const { model } = await scriptedChat(({ body }) => (response) => {
    if (!body.stream) return;
    closed = once(response, "close");
    stop.abort(new Error("Stopped."));
  });
  const options = { selectorModel: model, replyModel: model, signal: stop.signal, onEvent: vi.fn() };
  await expect(ask(snapshotOf([billing], { services: [early] }), REFUND, options)).rejects.toThrow(
    "Stopped.",
  );
  expect(await closed).toEqual([]);
});
