import { expect, test } from "vitest";
import { behaviorSchema } from "@/lib/domain/behavior";
import { serviceSchema } from "@/lib/domain/service";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { measureService } from "./measure-service";

test("a large map is shown in part first, with its safeguard, and the whole agrees with the part", async () => {
  const behaviors = Array.from({ length: 160 }, (_, place) => ({
    id: `b${place}`,
    version: 1,
    content: behaviorSchema.parse({
      name: `b${place}`,
      conversation_triggers: [`order ${place}`],
      applied_to_services: ["shop"],
      tags: { category: place === 159 ? "safety" : "experience" },
    }),
  }));
  const services = [{ id: "shop", version: 1, content: serviceSchema.parse({ name: "shop" }) }];
  const similarity = sharedEmbedder();
  const parts = [];
  const measure = () =>
    measureService(
      { snapshot: { services, behaviors, pair_rules: [] }, serviceId: "shop" },
      similarity,
      (_, part) => parts.push(part()),
    );
  const whole = await measure();
  const [part] = parts;
  expect([part.behaviors.length, part.behaviors.at(-1).id, whole.behaviors]).toEqual([
    100,
    "b159",
    behaviors,
  ]);
  expect(whole.scores[159]).toBe(part.scores[99]);
  await measure();
  expect(parts).toHaveLength(1);
});
