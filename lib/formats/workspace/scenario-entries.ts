import type { Behavior } from "@/lib/domain/behavior";
import type { Persona } from "@/lib/domain/persona";
import { BEHAVIOR_EXPECTATIONS, type Scenario, type ScenarioTurn } from "@/lib/domain/scenario";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import type { Path, PathProblem } from "../syntax/document";
import { findDuplicates, findItem, toItem } from "./items";

interface Known {
  service: readonly Item<Service>[];
  persona: readonly Item<Persona>[];
  behavior: readonly Item<Behavior>[];
}

/** Turns the names in a file's scenarios into ids. A mistyped one is refused: it could pass a check unnoticed. */
export function readScenarioEntries(
  entries: readonly (Scenario & { id?: string })[],
  known: Known,
): { scenarios: Item<Scenario>[]; problems: PathProblem[] } {
  const problems: PathProblem[] = [];

  function idOf(kind: keyof Known, reference: string, path: Path): string {
    const item = findItem<{ name: string }>(known[kind], reference);
    if (!item) problems.push({ path, message: `"${reference}" is not a ${kind} in this file` });
    return item?.id ?? reference;
  }

  function behaviorIds(references: readonly string[], path: Path): string[] {
    return references.map((reference, position) => idOf("behavior", reference, [...path, position]));
  }

  function readTurn(turn: ScenarioTurn, service: Service | undefined, path: Path): ScenarioTurn {
    const expect = { ...turn.expect };
    for (const key of BEHAVIOR_EXPECTATIONS) expect[key] = behaviorIds(expect[key], [...path, "expect", key]);
    for (const key of ["tools_offered", "tools_not_offered"] as const) {
      for (const [position, tool] of expect[key].entries()) {
        if (!service || service.tools.some(({ name }) => name === tool)) continue;
        const message = `"${tool}" is not a tool of the service "${service.name}"`;
        problems.push({ path: [...path, "expect", key, position], message });
      }
    }
    const ended = turn.signals.end_overrides;
    const signals = ended && { end_overrides: behaviorIds(ended, [...path, "signals", "end_overrides"]) };
    return { ...turn, signals: { ...turn.signals, ...signals }, expect };
  }

  function serviceId(reference: string, path: Path): string {
    if (reference === "") return known.service.find(({ content }) => !content.is_archived)?.id ?? "";
    return known.service.length === 0 ? reference : idOf("service", reference, path);
  }

  const scenarios = entries.map(({ id, ...entry }, index) => {
    const path = ["scenarios", index];
    const service = serviceId(entry.service, [...path, "service"]);
    const persona = entry.persona && idOf("persona", entry.persona, [...path, "persona"]);
    const runsOn = findItem(known.service, service)?.content;
    const turns = entry.turns.map((turn, position) => readTurn(turn, runsOn, [...path, "turns", position]));
    return toItem({ ...entry, service, persona, turns }, id);
  });
  return { scenarios, problems: problems.concat(findDuplicates(scenarios, ["scenarios"])) };
}
