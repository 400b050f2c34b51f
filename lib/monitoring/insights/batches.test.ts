import { expect, test, vi } from "vitest";
import { gatewayStudios, STRESS } from "@/testing/test-gateway";

const studios = gatewayStudios();
const PARKING = [
  "Where can I park my car at your office?",
  "Is there a car park near your office building?",
  "How much does parking cost at your office?",
];
const said = (texts: string[], behavior?: string) =>
  texts.map((text, at) => ({ id: `${text.slice(0, 9)}${at}`, turns: [{ role: "user", text, behavior }] }));

async function setUp() {
  const made = await studios();
  const json = async (method: string, path: string, body?: unknown) =>
    (await made.request(method, path, body)).json();
  const start = (conversations: unknown[], against = "both") =>
    json("POST", "/batches", { file: "messages.csv", service_id: "coach", against, conversations });
  async function report(conversations: unknown[]) {
    const { number } = await start(conversations);
    await vi.waitFor(
      async () => expect((await json("GET", `/batches/${number}`)).state).toBe("finished"),
      60_000,
    );
    return json("GET", `/batches/${number}/report`);
  }
  return { ...made, json, start, report };
}

test("a run finds an unmatched group, a behavior made from it covers it, and the first report stays", async () => {
  const { json, report } = await setUp();
  const file = [...said(PARKING, "Parking"), ...said([STRESS]), ...said(["=1+1"], "")];
  const first = await report(file);
  expect(first.sides[1].accuracy).toMatchObject({ right: 1, labelled: 4, unknown: ["Parking"] });
  expect(first.differences).toMatchObject({ count: 0, compared: 5 });
  const { groups } = await json("GET", "/insights/unmatched?traffic=batch:1:drafts&service_id=coach");
  expect(groups).toHaveLength(1);
  expect([...groups[0].messages].sort()).toEqual([...PARKING].sort());

  const content = {
    name: "parking",
    applied_to_services: ["coach"],
    conversation_triggers: groups[0].messages,
  };
  await json("POST", "/items/behaviors/parking/versions", { base_version: 0, content });
  const second = await report(file);
  expect([second.differences.count, second.sides[1].accuracy.right]).toEqual([3, 4]);
  expect(await json("GET", "/batches/1/report")).toEqual(first);
  expect((await json("GET", "/batches/2/csv")).csv).toContain(`"'=1+1"`);
  expect((await json("GET", "/insights/summary?traffic=live&service_id=coach")).total.turns).toBe(0);
  await json("DELETE", "/batches/2");
  expect((await json("GET", "/insights/decisions?traffic=batch:2:live")).data).toEqual([]);
});

test("a run can be cancelled, and an empty file is refused", async () => {
  const { json, start } = await setUp();
  expect((await start([])).detail).toBe("messages.csv holds no message from a user.");
  const { number } = await start(said(Array(2_000).fill(STRESS)));
  expect(await json("POST", `/batches/${number}/cancel`)).toMatchObject({
    state: "cancelled",
    progress: null,
  });
  expect((await json("GET", `/batches/${number}/report`)).differences).toMatchObject({ compared: 0 });
});

test("a viewer gets a run's results, and its text by no route", async () => {
  const { report, signIn } = await setUp();
  await report([{ id: "c1", turns: [{ role: "user", text: PARKING[0], behavior: "Parking" }] }]);
  const [viewer, designer] = [await signIn("viewer"), await signIn("designer")];
  const scope = "traffic=batch:1:drafts&service_id=coach";
  for (const path of ["studio/batches/1/report", "studio/batches/1/csv", `v1/decisions?${scope}`]) {
    expect(await (await designer("GET", `/api/${path}`)).text()).toContain(PARKING[0]);
    const shown = await (await viewer("GET", `/api/${path}`)).text();
    expect(shown).toContain("c1");
    expect(shown).not.toContain(PARKING[0]);
  }
  expect((await viewer("GET", `/api/studio/insights/unmatched?${scope}`)).status).toBe(403);
});

test("suite runs and batch runs share one list, a page at a time", async () => {
  const { json, report } = await setUp();
  await report(said([STRESS]));
  await json("POST", "/scenarios/runs", { scope: "safety" });
  await json("POST", "/scenarios/runs/1/cancel");
  await report(said([STRESS]));
  const listed: string[] = [];
  for (let query: string | null = ""; query !== null; ) {
    const { data, next_cursor } = await json("GET", `/runs?limit=1${query}`);
    listed.push(...data.map(({ suite, number }) => `${suite ? "suite" : "batch"} ${number}`));
    query = next_cursor && `&cursor=${next_cursor}`;
  }
  expect(listed).toEqual(["batch 2", "suite 1", "batch 1"]);
  expect(await json("GET", "/runs?cursor=nonsense")).toMatchObject({ code: "not_found" });
});
