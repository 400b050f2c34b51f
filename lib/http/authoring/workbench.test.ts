import { expect, onTestFinished, test } from "vitest";
import { blankBehavior } from "@/lib/domain/edits";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { TEMPLATE_GROUPS } from "@/lib/domain/templates";
import { withStarter } from "@/lib/domain/templates/starter";
import { fires } from "@/lib/quality/trials/trial";
import { answer, refuse, type Script, startScriptedServer } from "@/testing/scripted-server";
import { testStudio } from "@/testing/test-studio";

const parking = { name: "parking", conversation_triggers: ["Where can I park my car?"] };

async function setUp(variables = {}) {
  const { request } = await testStudio({ example: false, variables });
  const save = (path: string, content: object) =>
    request("POST", `/items/${path}/versions`, { content, base_version: 0 });
  await save("services/desk", { name: "desk" });
  const post = (what: string, content: object, rest = {}) =>
    request("POST", `/workbench/draft/${what}`, { content, service_id: "desk", ...rest });
  const ask = async (what: string, content: object, rest = {}) => (await post(what, content, rest)).json();
  const addBehavior = (name: string, conversation_triggers: string[], rest = {}) =>
    save(`behaviors/${name}`, { name, conversation_triggers, applied_to_services: ["desk"], ...rest });
  return { ask, addBehavior };
}

async function withModel(script: Script) {
  const server = await startScriptedServer(() => script);
  onTestFinished(() => server.close());
  return { server, ...(await setUp({ OPENAI_BASE_URL: server.baseUrl, STUDIO_CHAT_MODEL: "scripted" })) };
}

test("verdicts are the engine's: a rival can take an example, and a guaranteed keyword beats a counter-example", async () => {
  const { ask, addBehavior } = await setUp();
  await addBehavior("bikes", ["Where can I park my bike?"]);
  const { examples, counter_examples } = await ask("examples", {
    ...parking,
    threshold: 0.25,
    threshold_model: DEFAULT_EMBEDDING_MODEL,
    keywords: [{ words: ["valet"], guaranteed: true }],
    examples: ["where do I park the car", "where can I park my bicycle?", "I'd like some tea"],
    counter_examples: ["Where can I wash my car?", "I work as a valet"],
  });
  expect(examples.map(fires)).toEqual([true, false, false]);
  expect(examples[1].verdict.reason).toMatchObject({ code: "better_match", rival: "bikes" });
  expect(counter_examples.map(fires)).toEqual([false, true]);
});

test("ordinary talk lists the worst first, and rules out no message that the engine fires on", async () => {
  const { ask, addBehavior } = await setUp();
  await addBehavior("farewell", ["Good night", "Goodbye"]);
  const draft = {
    name: "greeting",
    conversation_triggers: ["Good morning"],
    keywords: [{ words: ["please"] }],
  };
  const { examples } = await ask("examples", { ...draft, examples: ordinary.messages });
  const talk = await ask("ordinary", draft);
  expect(talk.marks.map((mark) => mark.fires)).toEqual(examples.map(fires));
  expect(talk.worst[0].message).toBe("Good morning");
});

test("each trigger gets its rival and its worth, and only the later of two repeats is marked", async () => {
  const { ask, addBehavior } = await setUp();
  await addBehavior("tea", ["I would like some tea"]);
  await addBehavior("draft", ["Could I have a cup of tea?"]);
  const conversation_triggers = [
    "Where can I park my car?",
    "Where do I park my car?",
    "Could I have a cup of tea?",
  ];
  expect(await ask("triggers", { name: "parking", conversation_triggers })).toMatchObject([
    { adds: "reinforces", contested: false },
    { adds: "repeats", siblings: { nearest: conversation_triggers[0] } },
    {
      adds: "new_ground",
      contested: true,
      rival: { behavior: { name: "tea" }, phrase: "I would like some tea" },
    },
  ]);
  expect(await ask("triggers", { name: "empty" })).toEqual([]);
});

test("every template catches its own examples", async () => {
  const { ask } = await setUp();
  for (const { starter } of TEMPLATE_GROUPS.flatMap(({ templates }) => templates)) {
    const { examples } = await ask("examples", {
      ...withStarter(blankBehavior([]), starter),
      name: "started",
    });
    expect(examples.filter((trial) => !fires(trial)).map(({ message }) => message)).toEqual([]);
  }
});

test("suggestions drop what is known, put the draft's mistakes first, and never see the examples", async () => {
  const messages = [
    "where do I park the car",
    "WHERE can I park my car",
    " ",
    "Is the garage open?",
    "is the garage open",
  ];
  const { ask, server } = await withModel(answer({ messages }));
  const suggested = async (kind: string) =>
    (await ask("suggestions", { ...parking, examples: ["a held-out example"] }, { kind })).map(
      ({ message }) => message,
    );
  expect(await suggested("triggers")).toEqual(["Is the garage open?", "where do I park the car"]);
  expect(await suggested("counter_examples")).toEqual(["where do I park the car", "Is the garage open?"]);
  expect(JSON.stringify(server.requests)).not.toContain("held-out");
});

test("suggestions say why there are none", async () => {
  const kind = { kind: "triggers" };
  expect((await (await setUp()).ask("suggestions", parking, kind)).detail).toContain("need a chat model");
  const { ask } = await withModel(refuse(401, "bad key"));
  expect((await ask("suggestions", parking, kind)).detail).toContain("The chat model gave no suggestions.");
  expect((await ask("suggestions", { name: "empty" }, kind)).detail).toContain(
    "Write a description or a trigger",
  );
});

test("calibration refuses too many cases before it starts", async () => {
  const { ask } = await setUp();
  const cases = Array.from({ length: 5001 }, () => ({ id: "", turns: [{ role: "user", text: "a" }] }));
  expect((await ask("calibration", parking, { cases })).detail).toContain("more than 5,000 messages");
});
