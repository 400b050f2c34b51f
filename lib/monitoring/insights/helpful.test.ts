import { expect, test } from "vitest";
import { addDecisions, pruneDecisions } from "@/db/decision-store";
import { deleteRecorded } from "@/db/forget-store";
import { listTests } from "@/db/test-store";
import { sampleDecision } from "@/testing/sample-decision";
import { gatewayStudios, STRESS } from "@/testing/test-gateway";

const studios = gatewayStudios();
const CHARGE = "Why was my card charged twice this month?";

test("live turns give paths, helpful ones are offered as tests until they are kept, and tests give paths", async () => {
  const { run, request, record, signIn, studio } = await studios({ keep_text: true });
  record.mockRestore();
  const get = async (path: string) => (await request("GET", path)).json();
  const messages: object[] = [];
  const ids: string[] = [];
  for (const text of [STRESS, CHARGE, "Anyway, I feel so stressed about my deadlines"]) {
    messages.push({ role: "user", text });
    const turn = await run("POST", "/api/v1/turns", { service: "coach", conversation_id: "c1", messages });
    ids.push((await turn.json()).id);
    messages.push({ role: "assistant", text: "I see." });
  }
  const loop = { through: ["billing", "stress"], conversations: 1 };
  expect(await get("/insights/paths?traffic=live&service_id=coach")).toMatchObject({
    conversations: 1,
    loops: [loop],
  });
  const sensitive = await get("/insights/decisions?only=sensitive");
  expect(sensitive.data.map(({ id }) => id)).toEqual([ids[1]]);

  await studio.recorder.flush();
  await run("POST", "/api/v1/feedback", { turn_id: ids[0], rating: "unhelpful" });
  await run("POST", "/api/v1/feedback", { turn_id: ids[2], rating: "helpful" });
  const helpful = "/insights/helpful?service_id=coach";
  const tests = await get(helpful);
  expect(tests).toMatchObject([{ expected: "stress", decision_id: ids[2], earlier: messages.slice(0, 4) }]);
  expect((await (await signIn("viewer"))("GET", `/api/studio${helpful}`)).status).toBe(403);

  expect((await get("/tests/coach/paths")).loops).toEqual([]);
  await request("POST", "/tests/coach/add", { set: "Rated helpful", tests });
  expect(await get(helpful)).toEqual([]);
  expect((await get("/tests/coach/paths")).loops).toEqual([loop]);
});

test("a test of a live turn outlasts retention, and goes with its conversation", async () => {
  const { request, studio } = await studios({ keep_text: true });
  const { database } = studio;
  const at = "2025-03-01T10:00:00.000Z";
  await addDecisions(
    database,
    ["c1", "c2"].map((id) => sampleDecision({ id, conversation_id: id, service_id: "coach", at })),
  );
  const add = (set: string, test: object) =>
    request("POST", "/tests/coach/add", { set, tests: [{ expected: "", ...test }] });
  const kept = async () => (await listTests(database, "coach")).filter(({ is_real }) => is_real);
  await add("Live", { text: "I am Ada of Elm Street", decision_id: "c1" });
  await add("Live", { text: "I am Bo of Oak Street", decision_id: "c2" });
  await add("Pasted again", { text: "I am Ada of Elm Street" });
  await pruneDecisions(database, new Date().toISOString(), 100);

  // As a restore repeats it: the id was deleted before these words were said under it.
  const earlier = { conversation_id: "c1", traffics: ["live"], until: "2025-02-01T00:00:00.000Z" };
  await deleteRecorded(database, earlier, "test");
  await request("DELETE", "/insights/conversations?conversation_id=c1&service_id=pharmacy");
  await request("DELETE", "/insights/conversations?conversation_id=c1&traffic=batch:1:live");
  expect(await kept()).toHaveLength(3);

  expect(await (await request("GET", "/insights/holdings?conversation_id=c1")).json()).toMatchObject([
    { service_id: "coach", decisions: 0, tests: 2 },
  ]);
  await request("DELETE", "/insights/conversations?conversation_id=c1");
  expect(await kept()).toMatchObject([{ text: "I am Bo of Oak Street" }]);
  expect((await add("Live", { text: "I am Ada of Elm Street", decision_id: "c1" })).status).toBe(404);
});
