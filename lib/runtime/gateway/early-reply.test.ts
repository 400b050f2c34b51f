import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { addDecisions } from "@/db/decision-store";
import { summarize } from "@/lib/monitoring/insights/summary";
import { toRecord } from "@/lib/runtime/reporting/to-record";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { selectByName } from "@/testing/scripted-selector";
import { answer } from "@/testing/scripted-server";
import { scriptedChat } from "@/testing/test-engine";
import { CALL_911, CHEST_PAIN, gatewayStudios, user } from "@/testing/test-gateway";

const startGateway = gatewayStudios();
const WATER = "How much water should I drink each day?";

/** Its selector picks `judging.picks`, once upstream has had `judging.after` requests in all. */
async function start(reply_early = true) {
  const gateway = await startGateway({ reply_early });
  const judging = { picks: "hydration", after: 1, seen: 0 };
  const { model: selectorModel } = await scriptedChat(async (request) => {
    await vi.waitFor(
      () => expect(gateway.upstream.requests.length).toBeGreaterThanOrEqual(judging.after),
      30_000,
    );
    judging.seen = gateway.upstream.requests.length;
    return selectByName(request, (name) => name === judging.picks);
  });
  const host = studioHost(gateway.studio);
  const own = host.dependencies.bind(host);
  vi.spyOn(host, "dependencies").mockImplementation((...given) => ({ ...own(...given), selectorModel }));
  const outcomes = () => gateway.record.mock.calls.map(([turn]) => turn.trace.reply?.early?.kept);
  return { ...gateway, judging, outcomes };
}

test("chat and responses keep a reply that was started on the right guess, and Insights counts both ways", async () => {
  const { client, upstream, judging, script, outcomes, record, studio } = await start();
  const whole = await client.chat.completions.create({ model: "coach", messages: [user(WATER)], user: "a" });
  expect(whole.choices[0]?.message.content).toBe("I see.");
  judging.after = 2;
  const streamed = await client.responses.stream({ model: "coach", input: WATER, user: "b" }).finalResponse();
  expect(JSON.stringify(streamed.output)).toContain("I see.");
  expect(upstream.requests).toHaveLength(2);

  Object.assign(judging, { picks: "nothing", after: 3 });
  script(answer("Unjudged."), answer("Judged."));
  const again = await client.chat.completions.create({ model: "coach", messages: [user(WATER)], user: "c" });
  expect(again.choices[0]?.message.content).toBe("Judged.");
  expect(outcomes()).toEqual([true, true, false]);

  await addDecisions(
    studio.database,
    record.mock.calls.map(([turn]) => toRecord(turn)),
  );
  const { total } = await summarize(studio, { traffic: "live", service_id: "coach" });
  expect(total).toMatchObject({ early_kept: 2, early_cancelled: 1 });
  expect(total.early_wasted_tokens).toBeGreaterThan(100);
});

test("a kept reply is still held to the turn's wording", async () => {
  const { client, judging, deliver, outcomes } = await start();
  judging.picks = "medical-emergency";
  deliver.mockResolvedValue(true);
  const reply = await client.chat.completions.create({ model: "coach", messages: [user(CHEST_PAIN)] });
  expect(reply.choices[0]?.message.content).toContain(CALL_911);
  expect(deliver).toHaveBeenCalledOnce();
  expect(outcomes()).toEqual([true]);
});

test("a caller who leaves takes the held reply with them", async () => {
  const { client, script } = await start();
  const left = new AbortController();
  let closed: Promise<unknown> | undefined;
  script((response) => {
    closed = once(response, "close");
    left.abort();
  });
  const asked = { model: "coach", messages: [user(WATER)], stream: true as const };
  await expect(client.chat.completions.create(asked, { signal: left.signal })).rejects.toThrow("aborted");
  expect(await closed).toEqual([]);
});

test.each([
  ["without the setting", false, {}],
  ["with a tool that the model's server runs", true, { web_search_options: {} }],
])("nothing starts early %s", async (_, setting, fields) => {
  const { client, judging, outcomes } = await start(setting);
  judging.after = 0;
  await client.chat.completions.create({ model: "coach", messages: [user(WATER)], ...fields });
  expect(judging.seen).toBe(0);
  expect(outcomes()).toEqual([undefined]);
});
