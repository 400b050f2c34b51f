import { z } from "zod";
import {
  BEHAVIOR_EXPECTATIONS,
  ESCALATION_NAMES,
  type Expectations,
  type ScenarioTurn,
  scenarioTurnSchema,
} from "@/lib/domain/scenario";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { EXPECTATION_NAMES, MODE_NAMES } from "./expectation-names";

const turnsSchema = z.array(scenarioTurnSchema);

function nameIn(items: readonly Item<{ name: string }>[], id: string): string {
  return items.find((item) => item.id === id)?.content.name ?? id;
}

function turnLines(
  { text, signals, later, expect, reply }: ScenarioTurn,
  { behaviors }: Workspace,
): string[] {
  const worded = {
    ...expect,
    mode: expect.mode ? [MODE_NAMES[expect.mode]] : [],
    escalation: expect.escalation ? [ESCALATION_NAMES[expect.escalation]] : [],
  };
  for (const key of BEHAVIOR_EXPECTATIONS) worded[key] = expect[key].map((id) => nameIn(behaviors, id));
  const kinds = Object.keys(EXPECTATION_NAMES) as (keyof Expectations)[];
  return [
    ...(later ? ["Later, in a new conversation:"] : []),
    `User: ${text}`,
    ...Object.entries(signals).map(
      ([name, value]) => `› Signal ${name.replaceAll("_", " ")}: ${JSON.stringify(value)}`,
    ),
    ...kinds.flatMap((kind) => worded[kind].map((value) => `› ${EXPECTATION_NAMES[kind]}: ${value}`)),
    ...(reply ? [`Agent: ${reply}`] : []),
  ];
}

/** A scenario's own fields for a diff: names for ids, and a line for each expectation, so that a dropped one shows. */
export function scenarioFieldText(field: string, value: unknown, workspace: Workspace): string | undefined {
  if (field === "service" && typeof value === "string") return nameIn(workspace.services, value);
  if (field === "persona" && typeof value === "string") return nameIn(workspace.personas, value);
  const turns = field === "turns" ? turnsSchema.safeParse(value).data : undefined;
  return turns?.flatMap((turn) => turnLines(turn, workspace)).join("\n");
}
