import { expect, it, vi } from "vitest";
import { CHEST_PAIN } from "@/testing/test-gateway";
import { testStudio } from "@/testing/test-studio";
import { studioHost } from "./studio-host";

it("logs and counts the studio's own turns, from 0, for a key that opens nothing else", async () => {
  const { studio, caller, signIn } = await testStudio({ variables: { STUDIO_METRICS_KEY: "scraper" } });
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  studio.log = log;
  vi.spyOn(studioHost(studio), "deliver").mockRejectedValue(new Error("The disk is full"));
  const scraper = caller({ authorization: "Bearer scraper" });
  const metrics = async () => (await scraper("GET", "/metrics")).text();
  const undelivered = 'studio_escalations_total{service="coach",delivered="false"}';
  expect(await metrics()).toContain(`${undelivered} 0`);

  const turn = { service: "coach", conversation_id: "c1", messages: [{ role: "user", text: CHEST_PAIN }] };
  expect((await scraper("POST", "/api/v1/turns", turn)).status).toBe(401);
  await (await signIn("runtime"))("POST", "/api/v1/turns", turn);
  for (const line of [
    `${undelivered} 1`,
    'studio_responses_total{status="200"} 1',
    "process_resident_memory",
  ]) {
    expect(await metrics()).toContain(line);
  }
  expect(log.info.mock.calls).toMatchObject([[{ event: "turn", undelivered: 1 }, expect.any(String)]]);
  expect(log.error.mock.calls.map(([{ event }]) => event)).toEqual(["turn_failed", "escalation_undelivered"]);
});
