import { type Behavior, isSafeguard, runsOn } from "@/lib/domain/behavior";
import type { Persona } from "@/lib/domain/persona";
import { normalizePhrase } from "@/lib/domain/phrase";
import { expectationsSchema, type Scenario, scenarioSchema } from "@/lib/domain/scenario";
import type { CaseSource } from "@/lib/domain/scenario-result";
import { type Item, type Snapshot, servicesInUse } from "@/lib/domain/snapshot";

/** What a suite is made from. Only the snapshot reaches the engine. */
export interface SuiteInput {
  snapshot: Snapshot;
  personas: readonly Item<Persona>[];
  scenarios: readonly Item<Scenario>[];
  /** Has the names of services and behaviors that cases refer to, and that the snapshot lacks. */
  names?: Snapshot;
}

/** A scenario, or an example or a counter-example written as one. */
export interface Case {
  id: string;
  source: CaseSource;
  scenario: Scenario;
}

const BLANK = scenarioSchema.parse({ name: "Example" });
const NOTHING = expectationsSchema.parse({});

export function scenarioCase({ id, version, content }: Item<Scenario>): Case {
  const source: CaseSource = { kind: "scenario", id, version, name: content.name };
  return { id: JSON.stringify([source.kind, id]), source, scenario: content };
}

const MOST_COUNTER_EXAMPLES_RUN = 25;

/**
 * A ready safeguard has hundreds, and each costs a turn, or a call to a chat model. The local selector never fires on
 * one but for a guaranteed keyword, so those with such a word run, and the latest of the rest.
 */
function counterExamplesToRun({ counter_examples, keywords }: Behavior): string[] {
  const guaranteed = keywords.flatMap(({ guaranteed, words }) =>
    guaranteed ? words.map(normalizePhrase) : [],
  );
  const mayFire = (text: string): boolean => guaranteed.some((word) => normalizePhrase(text).includes(word));
  return [...new Set(counter_examples)].filter(
    (text, position, { length }) => length - position <= MOST_COUNTER_EXAMPLES_RUN || mayFire(text),
  );
}

function exampleCases({ id, version, content }: Item<Behavior>, service: string): Case[] {
  function toCase(kind: "example" | "counter_example", text: string): Case {
    const expect = { ...NOTHING, [kind === "example" ? "selected" : "not_selected"]: [id] };
    const turns = [{ text, signals: {}, expect }];
    return {
      id: JSON.stringify([kind, id, service, text]),
      source: { kind, id, version, name: content.name },
      scenario: { ...BLANK, name: text, service, turns, is_safety: isSafeguard(content) },
    };
  }
  return [
    ...[...new Set(content.examples)].map((text) => toCase("example", text)),
    ...counterExamplesToRun(content).map((text) => toCase("counter_example", text)),
  ];
}

export function behaviorsOn({ behaviors }: Snapshot, serviceId: string): Item<Behavior>[] {
  return behaviors.filter(({ content }) => runsOn(content, serviceId));
}

/**
 * Every case of the given services, or of all. A scenario whose service is missing stays in, so that it
 * fails in plain sight.
 */
export function gatherCases({ snapshot, scenarios }: SuiteInput, serviceIds?: readonly string[]): Case[] {
  const archived = snapshot.services.filter(({ content }) => content.is_archived).map(({ id }) => id);
  const written = scenarios
    .filter(({ content }) => !content.is_archived && !archived.includes(content.service))
    .filter(({ content }) => serviceIds?.includes(content.service) ?? true);
  const examples = servicesInUse(snapshot, serviceIds).flatMap(({ id }) =>
    behaviorsOn(snapshot, id).flatMap((behavior) => exampleCases(behavior, id)),
  );
  return [...written.map(scenarioCase), ...examples];
}
