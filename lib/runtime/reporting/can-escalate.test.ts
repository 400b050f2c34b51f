import { expect, it } from "vitest";
import { packagePath } from "@/lib/config/paths";
import type { Behavior } from "@/lib/domain/behavior";
import { type Conduct, conductSchema } from "@/lib/domain/conduct";
import type { LiveService } from "@/lib/domain/live-service";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { canEscalate } from "./can-escalate";

it("knows each way in which a service can call for a person", async () => {
  const { services, behaviors } = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
  const none = conductSchema.parse({});
  function live(name: string, own: Partial<Behavior> = {}, conduct: Partial<Conduct> = {}, shadow = false) {
    const [{ content: service }] = services;
    const [{ content }] = behaviors.filter((one) => one.content.name === name);
    const quiet = { conduct: none, turn_limit: null, action: { ...content.action, escalate_to: "" } };
    return {
      service: { content: { ...service, conduct: { ...none, ...conduct }, live: { shadow } } },
      snapshot: { behaviors: [{ content: { ...content, ...quiet, ...own } }] },
    } as unknown as LiveService;
  }
  const [{ content: paging }] = behaviors.filter(({ content }) => content.action.escalate_to);
  const calling = [
    live("stress", { action: paging.action }),
    live("stress", { conduct: { ...none, escalate_when: "They ask." } }),
    live("stress", {}, { fallback: "escalate" }),
    live("stress", {}, { min_confidence: 0.5 }),
    live("medical-emergency", { turn_limit: 3 }),
  ];
  const rollout = { newer: calling[0] } as LiveService["rollout"];
  expect([...calling, { ...live("stress"), rollout }].map(canEscalate)).not.toContain(false);
  const quiet = [
    live("medical-emergency"),
    live("stress", { turn_limit: 3 }),
    live("stress", paging, {}, true),
  ];
  expect(quiet.map(canEscalate)).not.toContain(true);
});
