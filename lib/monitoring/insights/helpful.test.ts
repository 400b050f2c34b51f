import { expect, test } from "vitest";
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
  expect(tests).toMatchObject([{ expected: "stress", is_real: true, earlier: messages.slice(0, 4) }]);
  expect((await (await signIn("viewer"))("GET", `/api/studio${helpful}`)).status).toBe(403);

  expect((await get("/tests/coach/paths")).loops).toEqual([]);
  await request("POST", "/tests/coach/add", { set: "Rated helpful", tests });
  expect(await get(helpful)).toEqual([]);
  expect((await get("/tests/coach/paths")).loops).toEqual([loop]);
});
