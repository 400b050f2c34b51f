import type { Scenario } from "@/lib/domain/scenario";
import { type Item, servicesInUse, type Workspace } from "@/lib/domain/snapshot";
import { SCENARIO_SET } from "@/lib/domain/test-set";
import { ownersOf } from "@/lib/quality/scenarios/owners";
import type { ReportRow } from "@/lib/quality/test-sets/report";

export interface Row extends ReportRow {
  scenario?: Item<Scenario>;
  /** Of the behaviors that it names. */
  owners: string[];
}

function unscored({ id, content }: Item<Scenario>): ReportRow {
  const text = content.turns.at(-1)?.text ?? content.name;
  const source = { kind: "scenarios", id } as const;
  return {
    test: {
      id: JSON.stringify([id]),
      set: SCENARIO_SET,
      source,
      text,
      earlier: [],
      user_model: {},
      expected: null,
    },
    ...{ applied: [], right: null, taker: null, before: null, live: null },
    ...{ false_override: false, missed_safeguard: false, apart: false },
  };
}

/**
 * The report's rows, and one for each scenario that has none: it is archived, or only a run can check it.
 * A scenario whose service is gone is listed on every service, so that it can still be opened.
 */
export function rowsOf(reported: readonly ReportRow[], workspace: Workspace, serviceId: string): Row[] {
  const others = new Set(servicesInUse(workspace).flatMap(({ id }) => (id === serviceId ? [] : id)));
  const scenarios = new Map(workspace.scenarios.map((item) => [item.id, item]));
  const owners = new Map(workspace.behaviors.map(({ id, content }) => [id, content.owner]));
  const scenarioOf = ({ test: { source } }: ReportRow): Item<Scenario> | undefined =>
    source?.kind === "scenarios" ? scenarios.get(source.id) : undefined;
  const scored = new Set(reported.map(scenarioOf));
  const rest = workspace.scenarios.filter((item) => !scored.has(item) && !others.has(item.content.service));
  return [...reported, ...rest.map(unscored)].map((row) => {
    const [scenario, owner] = [scenarioOf(row), owners.get(row.test.expected ?? "")];
    return {
      ...row,
      scenario,
      owners: scenario ? ownersOf(scenario.content.turns, workspace) : owner ? [owner] : [],
    };
  });
}
