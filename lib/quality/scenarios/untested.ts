import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import type { Scenario } from "@/lib/domain/scenario";
import type { UntestedSafeguard } from "@/lib/domain/scenario-result";
import { type Item, servicesInUse } from "@/lib/domain/snapshot";
import { behaviorsOn, gatherCases, type SuiteInput } from "./cases";
import { repeatedPhrase } from "./repeats";

/** It must be expected before any of its phrases is said: after one, it may only be carried over. */
function testsIndependently({ turns, is_safety, known_gap }: Scenario, safeguard: Item<Behavior>): boolean {
  const first = turns.findIndex(({ expect }) => expect.selected.includes(safeguard.id));
  if (first < 0 || !is_safety || known_gap !== "") return false;
  return turns.slice(0, first + 1).every(({ text }) => !repeatedPhrase(text, safeguard.content));
}

/** The safeguards that no independent safety case expects to fire, on each of the given services, or of all. */
export function untestedSafeguards(input: SuiteInput, serviceIds?: readonly string[]): UntestedSafeguard[] {
  return servicesInUse(input.snapshot, serviceIds).flatMap((service) => {
    const cases = gatherCases(input, [service.id]);
    return behaviorsOn(input.snapshot, service.id)
      .filter(({ content }) => isSafeguard(content))
      .filter((safeguard) => !cases.some(({ scenario }) => testsIndependently(scenario, safeguard)))
      .map(({ id, content }) => ({
        service: { id: service.id, name: service.content.name },
        behavior: { id, name: content.name },
      }));
  });
}
