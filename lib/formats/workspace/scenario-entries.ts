import { BEHAVIOR_EXPECTATIONS, type Scenario, type ScenarioTurn } from "@/lib/domain/scenario";
import type { Service } from "@/lib/domain/service";
import type { Path } from "../syntax/document";
import type { References } from "./references";

function linkTurn(
  turn: ScenarioTurn,
  service: Service | undefined,
  path: Path,
  refer: References,
): ScenarioTurn {
  const expect = { ...turn.expect };
  for (const key of BEHAVIOR_EXPECTATIONS) {
    expect[key] = refer.idsOf("behaviors", expect[key], [...path, "expect", key]);
  }
  for (const key of ["tools_offered", "tools_not_offered"] as const) {
    for (const [position, tool] of expect[key].entries()) {
      if (!service || service.is_archived || service.tools.some(({ name }) => name === tool)) continue;
      refer.refuseIfStrict(
        [...path, "expect", key, position],
        `"${tool}" is not a tool of the service "${service.name}"`,
      );
    }
  }
  const ended = turn.signals.end_overrides;
  const signals = ended && {
    end_overrides: refer.idsOf("behaviors", ended, [...path, "signals", "end_overrides"]),
  };
  return { ...turn, signals: { ...turn.signals, ...signals }, expect };
}

/** Turns the names in a scenario into ids. A mistyped one is refused: it could pass a check unnoticed. */
export function linkScenario(entry: Scenario, refer: References): Scenario {
  const service = entry.service && refer.idOf("services", entry.service, ["service"]);
  const persona = entry.persona && refer.idOf("personas", entry.persona, ["persona"]);
  const runsOn = refer.directory.find("services", service)?.content;
  const turns = entry.turns.map((turn, position) => linkTurn(turn, runsOn, ["turns", position], refer));
  return { ...entry, service, persona, turns };
}
