import { expect, it } from "vitest";
import { readDays } from "@/db/daily-counts";
import { addDecisions, rateDecision } from "@/db/decision-store";
import type { LiveTurn } from "@/lib/runtime/host";
import { raised } from "@/testing/sample-escalation";
import { CHEST_PAIN, gatewayStudios } from "@/testing/test-gateway";
import { sampled } from "./sample";

const start = gatewayStudios();

it("sends every emergency and a tenth of ordinary conversations, and the studio counts them all", async () => {
  const { studio, run, record } = await start();
  for (const text of ["How much water should I drink?", CHEST_PAIN]) {
    await run("POST", "/api/v1/turns", { service: "coach", messages: [{ role: "user", text }] });
  }
  const [[ordinary], [emergency]] = record.mock.calls;
  const placement = { number: 1, share: 10, side: "newer", conversation: "" } as const;
  const sent = (turn: LiveTurn, name: string, oneIn = 10) =>
    Array.from({ length: 1_000 }, (_, at) => ({
      ...turn,
      placement,
      id: `${name}-${at}`,
      conversation_id: `c${at}`,
    })).flatMap((one) => sampled(one, oneIn) ?? []);
  const [some, all] = [sent(ordinary, "first"), sent(emergency, "second")];
  expect(Math.abs(some.length - 100)).toBeLessThan(30);
  expect([all.length, sent(ordinary, "whole", 1).length]).toEqual([1_000, 1_000]);
  const inRollout = (records: typeof all) =>
    records.flatMap((one) => (one.rollout ? one.conversation_id : []));
  expect([inRollout(all), inRollout(some).length]).toEqual([inRollout(some), some.length]);
  expect(all.filter(({ rollout }) => rollout === null)).toHaveLength(1_000 - some.length);

  const failure = { cause: "timeout", detail: "" } as const;
  const trace = {
    ...ordinary.trace,
    application: { ...ordinary.trace.application, if_reply_fails: raised("failed").escalation },
    reply: { model: "scripted", text: "", reasoning: "", failure, ms: 1 },
  };
  const failed = sent({ ...ordinary, trace }, "third");
  const escalated = failed.filter(({ rollout }) => rollout?.escalated);
  expect([failed.length, escalated.length]).toEqual([1_000, some.length]);

  await addDecisions(studio.database, [...some, ...all]);
  await rateDecision(studio.database, some[0].id, "helpful");
  await rateDecision(studio.database, all[0].id, "unhelpful");
  const { counts } = await readDays(studio.database, { traffic: "live", service_id: "coach" }, "");
  expect(counts.find(({ behavior_id }) => behavior_id === "")).toMatchObject({
    turns: 1_000 + 10 * some.length,
    overrides: 1_000,
    helpful: 10,
    unhelpful: 1,
  });
});
