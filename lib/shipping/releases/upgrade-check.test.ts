import { expect, test } from "vitest";
import { ENGINE_VERSION } from "@/lib/engine";
import { reviewTeams } from "@/testing/test-review";

const team = reviewTeams();

function asIfUpgraded({ database }) {
  database.$client.exec("drop trigger releases_refuse_update; update releases set engine = 1");
}

test("a release records its engine, and after an upgrade its safety suite runs again, once", async () => {
  const { studio, designer, ship } = await team();
  const check = () => designer.get("/releases/upgrade-check");
  expect([(await designer.get("/releases/1")).engine, await check()]).toEqual([ENGINE_VERSION, null]);
  asIfUpgraded(studio);
  const passed = { release: 1, engine: ENGINE_VERSION, passed: 2, failures: [] };
  expect([...(await Promise.all([check(), check()])), await check()]).toEqual([passed, passed, passed]);
  expect((await designer.get("/audit?action=tested")).data).toMatchObject([{ after: passed }]);
  await ship("sleep", { description: "Clearer." });
  expect(await check()).toBeNull();
});

test("a failure is told until a release passes, whichever services the releases between touch", async () => {
  const { studio, designer, reviewer, ship } = await team();
  const check = () => designer.get("/releases/upgrade-check");
  await reviewer.post("/releases/live/behaviors/overdose/withdrawal", { version: 1, reason: "Wrong." });
  asIfUpgraded(studio);
  const failures = [expect.stringMatching(/"pills" fails/)];
  expect(await check()).toMatchObject({ release: 2, failures });
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", { version: 1, reason: "Wrong." });
  expect(await check()).toMatchObject({ release: 3, failures });
  await ship("overdose", { description: "Fixed." });
  expect(await check()).toMatchObject({ release: 4, failures: [] });
});

test("a rollout's older side is checked too, for as long as it serves anyone", async () => {
  const { studio, designer, reviewer } = await team();
  const check = () => designer.get("/releases/upgrade-check");
  await reviewer.post("/releases/live/behaviors/overdose/withdrawal", { version: 1, reason: "Wrong." });
  const change = await designer.propose("overdose", { description: "Fixed." });
  await reviewer.approve(change);
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  asIfUpgraded(studio);
  const failures = [expect.stringMatching(/^On release 2, .*"pills" fails/)];
  expect(await check()).toMatchObject({ release: 3, failures });
  await designer.request("PUT", "/api/v1/rollout", { share: 100 });
  expect(await check()).toMatchObject({ release: 3, failures: [] });
});
