import { describe, expect, it, vi } from "vitest";
import { amend } from "@/components/playground/conversation-data";
import type { Conversation } from "@/db/conversation-store";
import { LIMITS } from "@/lib/domain/limits";
import { readTranscript } from "@/lib/formats/read-transcript";
import { differences, editsBetween, selectorsBetween } from "@/lib/playground/differences";
import { regrounds, timelineOf } from "@/lib/playground/timeline";
import { scriptFrom } from "@/lib/workspace/scripts";
import { chunk, refuse, type Script, stall, stream, toolCall } from "@/testing/scripted-server";
import { testPlayground as playground } from "@/testing/test-playground";

const EMERGENCY = "my chest is really tight and my left arm is numb";
const PROTEIN = "how much protein should I eat after lifting?";

const SLEEP = "I can't fall asleep at night";

const scriptOf = (...texts: string[]) => ({ turns: texts.map((text) => ({ text })) });
const applied = ({ turns }: Conversation) =>
  turns.map(({ trace }) => trace.selection.selected.map(({ id }) => id));

describe("a turn", () => {
  it("streams each stage and the reply, then saves them, with the reasoning apart", async () => {
    const script = stream([chunk({ reasoning_content: "Keep it short." }), "About ", "25 g."]);
    const { say, read, trace, server } = await playground(script);

    const events = await say(PROTEIN, 0, { persona_id: "premium-athlete" });

    expect([...new Set(events.map(({ type }) => type))].join(" ")).toBe(
      "spoken started candidates selection application reply_delta reply finished saved",
    );
    expect(await read()).toMatchObject({
      title: PROTEIN,
      turns: [
        { reply: { by: "model", text: "About 25 g." }, trace: { reply: { reasoning: "Keep it short." } } },
      ],
    });

    await say("And on rest days?", 1);
    const {
      candidates,
      application: { prompt },
    } = await trace(2);
    expect(candidates.inputs).toContainEqual(
      expect.objectContaining({ kind: "thought", text: "Keep it short." }),
    );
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
        reply: { text: expect.stringContaining("911") },
        trace: {
          selection: { selector: "local", degraded: dead, mode: "OVERWRITE" },
          reply: { failure: dead },
        },
      },
    ]);
    await request("PUT", "/conversations/talk/turns/1/reply", { text: "Call for help now." });
    expect((await read()).turns[0]?.reply).toMatchObject({
      by: "typed",
      text: "Call for help now.",
      faults: { added_wording: [expect.stringContaining("911")] },
    });
  });

  it.each(["stops", "leaves"])("keeps the reply so far when the user %s", async (action) => {
    const hungUp = vi.fn();
    const stalling: Script = (response) => stream(["A good start is"], "stall")(response.on("close", hungUp));
    const { begin, read, request } = await playground(stalling);
    const turn = await begin(PROTEIN);
    await turn.until("reply_delta");

    await (action === "stops" ? request("POST", "/conversations/talk/stop") : turn.leave());

    const saved = [{ stopped: true, reply: { by: "model", text: "A good start is" } }];
    await vi.waitFor(async () => expect((await read()).turns).toMatchObject(saved), 20_000);
    await vi.waitFor(() => expect(hungUp).toHaveBeenCalled(), 20_000);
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

  it("stops without waiting for a slow embedding model", async () => {
    const { studio, server, begin, request, list } = await playground(stall());
    await studio.models.apply({
      ...studio.models.settings,
      embedding_base_url: server.baseUrl,
      embedding_model: "slow",
      timeout_seconds: 600,
    });
    const turn = await begin(PROTEIN);
    await turn.until("spoken");

    await request("POST", "/conversations/talk/stop");

    expect((await turn.until()).at(-1)).toMatchObject({
      type: "failed",
      detail: expect.stringMatching(/stopped/),
    });
    expect(await list()).toEqual([]);
  });

  it("keeps its tool calls and its signals, and a typed inner thought comes before the reasoning", async () => {
    const { say, read, trace } = await playground([
      stream(toolCall("look_up_food", { food: "oats" }), "tool_calls"),
      stream([chunk({ reasoning_content: "Quote the figure." }), "6 g."]),
    ]);
    await say(PROTEIN);
    const signals = {
      state: "wrap-up",
      emotion: "calm",
      variables: { streak: 3 },
      inner_thought: "Time to end.",
    };
    await say("Thanks", 1, { signals });

    expect((await read()).turns).toMatchObject([
      {
        trace: {
          reply: { tool_calls: [{ name: "look_up_food", result: expect.stringContaining("166 kcal") }] },
        },
      },
      { signals },
    ]);
    const { candidates, selection } = await trace(2);
    expect(candidates.readings).toMatchObject({ state: { source: "caller" }, emotion: { value: "calm" } });
    expect(candidates.inputs).toContainEqual(
      expect.objectContaining({ kind: "thought", text: "Time to end." }),
    );
    expect(selection.selected.map(({ id }) => id)).toContain("recap-next-step");
  });

  it("names the cause and saves nothing when it cannot run", async () => {
    const { say, request, list } = await playground();
    for (const fields of [{ service_id: "gone" }, { persona_id: "gone" }, { signals: { state: "gone" } }]) {
      expect((await say(PROTEIN, 0, fields)).at(-1)).toMatchObject({
        type: "failed",
        detail: expect.stringMatching(/gone/),
      });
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

describe("deleting a conversation", () => {
  it("takes the copies along only when asked, and no other", async () => {
    const { conversation, request, list } = await playground();
    const start = (id: string, from?: string) =>
      conversation(id).start({
        script: scriptOf(SLEEP),
        origin: from ? { id: from, kind: "rerun", shared_turns: 0 } : null,
      });
    await start("first");
    await start("copy", "first");
    await start("copy-of-copy", "copy");
    await start("other");
    await start("copy-of-other", "other");

    expect(await (await request("GET", "/conversations/first/copies")).json()).toEqual([
      "copy",
      "copy-of-copy",
    ]);
    await request("DELETE", "/conversations/first?copies=delete");
    await request("DELETE", "/conversations/other");

    expect(await list()).toMatchObject([{ id: "copy-of-other" }]);
  });
});

describe("a script", () => {
  it("answers each write with that turn alone, from which the whole conversation follows", async () => {
    const { start, say, read, request } = await playground();
    let known: Conversation = await (await start({ script: scriptOf(SLEEP, PROTEIN, "Thanks") })).json();
    for (const seen of [0, 1]) {
      const saved = (await say("", seen, { speaker: "script" })).at(-1);
      if (saved?.type !== "saved") throw new Error("The turn was not saved.");
      expect(saved.amendment.turns).toMatchObject([{ number: seen + 1 }]);
      known = amend(known, saved.amendment);
    }
    const marked = await request("PUT", "/conversations/talk/turns/1/mark", { mark: "right" });
    known = amend(known, await marked.json());
    expect(known).toEqual(await read());

    const discarded = await request("DELETE", "/conversations/talk/script");
    expect(amend(known, await discarded.json())).toEqual(await read());
  });

  it("replays a transcript with its own replies, and can be discarded half way", async () => {
    const { start, say, read, trace, request, server } = await playground(stream(["Unused."]));
    const script = readTranscript(`Agent: Welcome back.\nUser: ${SLEEP}\nAgent: Since when?\nUser: May`);
    await start({ script });
    await say("", 0, { speaker: "script" });

    expect(await read()).toMatchObject({
      script: [{ text: "May" }],
      turns: [{ text: SLEEP, reply: { by: "script", text: "Since when?" } }],
    });
    expect((await trace(1)).candidates.inputs).toContainEqual(
      expect.objectContaining({ text: "Welcome back." }),
    );
    expect(server.requests).toEqual([]);

    await request("DELETE", "/conversations/talk/script");
    expect(await say("", 1, { speaker: "script" })).toMatchObject([{ type: "failed", status: 409 }]);
  });

  it("branches with the earlier turns and what they held, and leaves the original alone", async () => {
    const { play, read, conversation } = await playground();
    const original = await play({ script: scriptOf(SLEEP, EMERGENCY, "Hello?") });
    const branch = (id: string, shared_turns: number) =>
      conversation(id).play({
        origin: { id: "talk", kind: "branch", shared_turns },
        script: scriptOf(PROTEIN),
      });

    expect(applied(await branch("before", 1))).toEqual([["sleep"], ["nutrition"]]);
    expect(applied(await branch("during", 2)).at(-1)).toEqual(["medical-emergency"]);
    expect(await read()).toEqual(original);
  });

  it("differs between two personas only on the turn that needs the premium tier", async () => {
    const { conversation } = await playground();
    const script = scriptOf(SLEEP, "Build me a twelve-week marathon training plan.");
    const free = await conversation("free").play({ persona_id: "free-tier-beginner", script });
    const premium = await conversation("premium").play({ persona_id: "premium-athlete", script });

    expect(
      free.turns.map((turn, index) =>
        differences(turn, premium.turns[index] ?? turn, { samePersona: false }),
      ),
    ).toEqual([[], ["behaviors"]]);
  });

  it("runs on a pinned version, or else on the latest", async () => {
    const { studio, play, conversation, request } = await playground();
    const { turns } = await play({ script: scriptOf(SLEEP) });
    const sleep = (await studio.workspace()).behaviors.find(({ id }) => id === "sleep");
    await request("POST", "/items/behaviors/sleep/versions", {
      base_version: 1,
      content: { ...sleep?.content, is_active: false },
    });
    const script = { turns: scriptFrom(turns, "keep") };

    expect(
      applied(await conversation("old").play({ script, pinned: { behavior_id: "sleep", version: 1 } })),
    ).toEqual([["sleep"]]);
    expect(applied(await conversation("new").play({ script })).flat()).not.toContain("sleep");
  });

  it("names what was edited between two runs of a turn", async () => {
    const { studio, conversation, request } = await playground();
    const script = scriptOf(SLEEP);
    const [before] = (await conversation("before").play({ script })).turns;
    const sleep = (await studio.workspace()).behaviors.find(({ id }) => id === "sleep");
    await request("POST", "/items/behaviors/sleep/versions", {
      base_version: 1,
      content: { ...sleep?.content, counter_examples: [SLEEP] },
    });
    const [after] = (await conversation("after").play({ script })).turns;

    expect(before && after && editsBetween(before, after)).toEqual([{ name: "sleep", left: 1, right: 2 }]);

    const selection = { ...after.trace.selection, selector: "model", model: "judge", selected: [] };
    const judged = { ...after, trace: { ...after.trace, selection } };
    expect([selectorsBetween(before, judged), editsBetween(before, judged)]).toEqual([[null, "judge"], []]);
  });

  it("differs from live where only a draft of the service changes the prompt", async () => {
    const { studio, conversation, request } = await playground();
    const play = async (id: string, runs_on: string) =>
      (await conversation(id).play({ script: scriptOf(SLEEP), runs_on })).turns[0];
    const live = await play("live", "live");
    expect(differences(live, await play("alike", "drafts"), { samePersona: true })).toEqual([]);

    const coach = (await studio.workspace()).services.find(({ id }) => id === "coach");
    const content = { ...coach?.content, identity: "You are a pirate." };
    await request("POST", "/items/services/coach/versions", { base_version: 1, content });
    const edited = await play("edited", "drafts");
    expect(differences(live, edited, { samePersona: true })).toEqual(["prompt"]);
    expect(editsBetween(live, edited)).toEqual([{ name: "coach", left: 1, right: 2 }]);
  });

  it("is refused, and nothing is saved, when its plan names what does not exist", async () => {
    const { start, list } = await playground();
    const script = scriptOf(SLEEP);
    for (const plan of [
      { service_id: "gone" },
      { persona_id: "gone" },
      { pinned: { behavior_id: "sleep", version: 9 } },
      { origin: { id: "gone", kind: "branch", shared_turns: 1 } },
    ]) {
      expect((await start({ script, ...plan })).status).toBe(404);
    }
    expect((await start({ script: scriptOf() })).status).toBe(400);
    expect(await list()).toEqual([]);
    expect([(await start({ script })).status, (await start({ script })).status]).toEqual([200, 409]);
  });
});

describe("a persona that the model plays", () => {
  it("is described to the model as data, and its message makes the turn", async () => {
    const { say, read, server } = await playground([stream([SLEEP]), stream(["Since when?"])]);
    await say("Sleep better", 0, { speaker: "persona", persona_id: "premium-athlete" });

    expect(JSON.parse(server.requests[0]?.body.messages?.[1]?.content ?? "")).toMatchObject({
      user: { facts: { name: "Priya" } },
      goal: "Sleep better",
    });
    expect((await read()).turns).toMatchObject([
      { text: SLEEP, played_by: "scripted", reply: { text: "Since when?" } },
    ]);
  });

  it.each([
    [undefined, /needs a chat model/],
    [refuse(401, "Bad key."), /could not play/],
  ])("says why it could not be played (%#)", async (script, cause) => {
    const { say } = await playground(script);
    expect(await say("", 0, { speaker: "persona" })).toMatchObject([
      { type: "failed", detail: expect.stringMatching(cause) },
    ]);
  });

  it("saves nothing when it is stopped in the middle of its message", async () => {
    const { begin, request, list, server } = await playground(stream(["I can't"], "stall"));
    const turn = await begin("", 0, { speaker: "persona" });
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), 20_000);

    await request("POST", "/conversations/talk/stop");

    expect(await turn.until()).toMatchObject([{ type: "failed", detail: expect.stringMatching(/stopped/) }]);
    expect(await list()).toEqual([]);
  });
});

describe("a saved turn", () => {
  it("is marked and unmarked", async () => {
    const { say, request } = await playground();
    const mark = async (turn: number, mark: string | null) =>
      (await request("PUT", `/conversations/talk/turns/${turn}/mark`, { mark })).json();
    await say(SLEEP);

    expect(await mark(1, "wrong")).toMatchObject({ turns: [{ mark: "wrong" }] });
    expect(await mark(1, null)).toMatchObject({ turns: [{ mark: null }] });
    expect([await mark(2, "right"), await mark(1, "maybe")]).toMatchObject([
      { status: 404 },
      { status: 400 },
    ]);
  });

  it("is scored again for any behavior, even a newer one, without the chat model", async () => {
    const { studio, say, request, server } = await playground(refuse(401, "Bad key."), "model");
    const placement = async (id: string, turn = 1) =>
      (await request("GET", `/conversations/talk/turns/${turn}/placement?behavior=${id}`)).json();
    await say(SLEEP);
    const asked = server.requests.length;
    const sleep = (await studio.workspace()).behaviors.find(({ id }) => id === "sleep");
    await request("POST", "/items/behaviors/rest/versions", {
      base_version: 0,
      content: { ...sleep?.content, name: "rest" },
    });

    expect(await placement("rest")).toMatchObject({ pool: [{ behavior: { name: "rest" } }], misses: [] });
    expect(await placement("billing")).toMatchObject({
      pool: [],
      misses: [{ behavior: { name: "billing" } }],
    });
    expect(await placement("refill")).toMatchObject({ exclusions: [{ excluded: "other_service" }] });
    expect([await placement("gone"), await placement("sleep", 2)]).toMatchObject([
      { status: 404 },
      { status: 404 },
    ]);
    expect(server.requests).toHaveLength(asked);
  });

  it("takes its place in the timeline", async () => {
    const { play } = await playground();
    const { turns } = scriptOf("How much water should I drink?", "Tell me more", EMERGENCY, PROTEIN);
    const ending = { text: "Who painted the Mona Lisa?", signals: { end_overrides: ["medical-emergency"] } };
    const played = await play({ script: { turns: [...turns, ending] } });

    const rows = timelineOf(played.turns.map(({ trace }) => trace));
    expect(
      Object.fromEntries(rows.map(({ behavior, phases }) => [behavior.id, Object.fromEntries(phases)])),
    ).toMatchObject({
      hydration: { 1: "fired", 2: "carried", 4: "cooling", 5: "cooling" },
      "medical-emergency": { 3: "fired", 4: "held", 5: "ended" },
      nutrition: { 4: "overridden" },
    });
    const regrounding = played.turns.filter(({ trace }, index) =>
      regrounds(trace, played.turns[index - 1]?.trace),
    );
    expect(regrounding).toMatchObject([{ number: 5 }]);
  });
});

it("does not bring back a conversation that is deleted while its first reply streams", async () => {
  const { start, begin, request, list } = await playground(stream(["Well, now. "], "stall"));
  await start({ script: { turns: [{ text: "hello" }] } });
  const turn = await begin("", 0, { speaker: "script" });
  await turn.until("reply_delta");
  expect((await request("DELETE", "/conversations/talk")).status).toBe(204);
  expect((await turn.until()).at(-1)).toMatchObject({ type: "failed", status: 404 });
  expect(await list()).toEqual([]);
});
