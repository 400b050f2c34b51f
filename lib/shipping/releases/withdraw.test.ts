import { expect, test } from "vitest";
import { CHEST_PAIN, reviewTeams } from "@/testing/test-review";

const team = reviewTeams();
type Team = Awaited<ReturnType<typeof team>>;

const says = (instruction: string) => ({ action: { instruction } });
const withdrawal = (id: string) => `/releases/live/behaviors/${id}/withdrawal`;

async function rollBackTo({ studio, reviewer }: Team, number: number) {
  const live = (await studio.live())?.number;
  await reviewer.post(`/releases/${number}/rollback`, { live, reason: "Harmful." });
}

async function tryAndEnd({ designer, reviewer }: Team, id: string, fields: object) {
  const change = await designer.propose(id, fields);
  await reviewer.approve(change);
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  expect((await reviewer.request("DELETE", "/api/v1/rollout?reason=Harmful")).ok).toBe(true);
}

test.each(["rollback", "rollout_ended"])("what a %s took out stands in only if chosen", async (cause) => {
  const made = await team();
  const { reviewer, ship, live } = made;
  if (cause === "rollback") {
    await ship("overdose", says("Tell them to wait."));
    await rollBackTo(made, 1);
  } else await tryAndEnd(made, "overdose", says("Tell them to wait."));
  await ship("overdose", says("Tell them to sleep."));

  const { substitutes } = await reviewer.get(withdrawal("overdose"));
  await reviewer.post(withdrawal("overdose"), { version: 3, reason: "Harmful." });
  expect((await live("overdose"))?.version).toBe(1);
  expect(substitutes).toMatchObject([
    { version: 1, taken_back: null },
    { version: 2, taken_back: cause },
  ]);
});

test("a version that a rollback went back past is not the default", async () => {
  const made = await team();
  for (const text of ["Tell them to wait.", "Tell them to wait longer."])
    await made.ship("overdose", says(text));
  await rollBackTo(made, 1);
  await made.ship("overdose", says("Tell them to sleep."));
  expect((await made.reviewer.get(withdrawal("overdose"))).default_substitute).toBe(1);
});

test("a version that was published again after its rollback is the default", async () => {
  const made = await team();
  const { designer, reviewer, ship } = made;
  await ship("overdose", says("Tell them to call 112."));
  await rollBackTo(made, 1);
  const change = await designer.submit("overdose");
  await reviewer.approve(change);
  await designer.publish(change);
  await ship("overdose", says("Tell them to sleep."));
  expect((await reviewer.get(withdrawal("overdose"))).default_substitute).toBe(2);
});

test("the reviewer has to choose between a version that was taken back and no safeguard", async () => {
  const made = await team();
  const { designer, reviewer, ship, live } = made;
  await tryAndEnd(made, "chest-pain", CHEST_PAIN);
  await ship("chest-pain", { description: "Reworded" });
  const change = await designer.propose("services/main", { required_safeguards: ["overdose", "chest-pain"] });
  await reviewer.approve(change);
  await designer.publish(change);

  const request = { version: 2, reason: "Harmful." };
  await expect(reviewer.post(withdrawal("chest-pain"), request)).rejects.toThrow(/^400 .*Choose/);
  expect(await reviewer.get(withdrawal("chest-pain"))).toMatchObject({
    default_substitute: null,
    needs_choice: true,
  });
  await reviewer.post(withdrawal("chest-pain"), { ...request, substitute_version: 1 });
  expect((await live("chest-pain"))?.version).toBe(1);
});
