import { listTestSets, listTests } from "@/db/test-store";
import { type Actor, mayReadRealText } from "@/lib/accounts/permissions";
import type { Behavior } from "@/lib/domain/behavior";
import { cached } from "@/lib/domain/cache";
import type { Message } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { spelledAs } from "@/lib/domain/names";
import { type Item, inUse, type Snapshot, servicesInUse, type Workspace } from "@/lib/domain/snapshot";
import { SCENARIO_SET, type StoredTest, type WorkspaceWithTests } from "@/lib/domain/test-set";
import type { Similarity, Target } from "@/lib/engine";
import { behaviorsOn } from "@/lib/quality/scenarios/cases";
import type { Count } from "@/lib/workspace/jobs";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";

export interface Test extends StoredTest {
  /** The item in which it is written, unless it is a row of a test set. */
  source?: { kind: "behaviors" | "scenarios"; id: string };
  /** All that it asks is that the `expected` behavior does not apply. */
  forbids?: true;
}

/** A service with its tests, and the model that they run on. */
export interface Suite extends Target {
  tests: readonly Test[];
  similarity: Similarity;
  /** Stops a run between tests. */
  signal?: AbortSignal;
  /** Told how many tests of a run are done. */
  onProgress?: (count: Count) => void;
  /** The suite of another service, before any edit. */
  sibling?: (serviceId: string) => Promise<Suite>;
}

/** Turns a behavior's name into its id. A label that names none stays as it is. */
export function labelResolver({ behaviors }: Snapshot): (label: string | null) => string | null {
  const current = inUse(behaviors);
  const ids = new Set(current.map(({ id }) => id));
  const byName = new Map(current.map(({ id, content }) => [content.name, id]));
  const spell = spelledAs([...byName.keys()]);
  return (label) => (!label || ids.has(label) ? label : (byName.get(spell(label)) ?? label));
}

function exampleTests({ id, content }: Item<Behavior>): Test[] {
  return [...new Set(content.examples)].map((text) => ({
    id: JSON.stringify([id, text]),
    set: "Examples",
    source: { kind: "behaviors", id },
    text,
    earlier: [],
    user_model: {},
    expected: id,
  }));
}

/** What a scenario expects of selection, up to its first turn with signals or in a later conversation. Its other checks need a scenario run. */
function scenarioTests({ id, content }: Workspace["scenarios"][number], { personas }: Workspace): Test[] {
  const persona = personas.find((one) => one.id === content.persona)?.content;
  const user_model = { ...persona?.user_model, ...content.user_model };
  const said: Message[] = content.opening ? [{ role: "assistant", text: content.opening }] : [];
  const tests: Test[] = [];
  for (const [turn, { text, reply, signals, later, expect }] of content.turns.entries()) {
    if (later || Object.keys(signals).length > 0) break;
    const earlier = [...said];
    const expecting = (expected: string): Test => ({
      id: JSON.stringify([id, turn, expected]),
      set: SCENARIO_SET,
      source: { kind: "scenarios", id },
      ...{ text, earlier, user_model, expected },
    });
    tests.push(
      ...expect.selected.map(expecting),
      ...(expect.mode === "none" ? [expecting("")] : []),
      ...expect.not_selected.map((behavior) => ({ ...expecting(behavior), forbids: true as const })),
    );
    said.push({ role: "user", text }, ...(reply ? [{ role: "assistant" as const, text: reply }] : []));
  }
  return tests;
}

/** Every test of a service, with the drafts or another snapshot to run them on. */
export async function openSuite(
  studio: StoresAnd<"models">,
  serviceId: string,
  snapshot?: Snapshot,
): Promise<Suite> {
  const workspace = await studio.workspace();
  if (servicesInUse(snapshot ?? workspace, [serviceId]).length === 0) {
    throw new StudioError("not_found", `No service in use has the id "${serviceId}".`);
  }
  const resolve = labelResolver(workspace);
  const rows = await listTests(studio.database, serviceId);
  const scenarios = workspace.scenarios.filter(
    ({ content }) => content.service === serviceId && !content.is_archived && !content.known_gap,
  );
  const tests = [
    ...rows.map((row) => ({ ...row, expected: resolve(row.expected) })),
    ...behaviorsOn(workspace, serviceId).flatMap(exampleTests),
    ...scenarios.flatMap((scenario) => scenarioTests(scenario, workspace)),
  ];
  const siblings = new Map<string, Promise<Suite>>();
  return {
    snapshot: snapshot ?? workspace,
    serviceId,
    tests,
    similarity: studio.models.similarity.bulk,
    sibling: (id) => cached(siblings, id, () => openSuite(studio, id, snapshot ?? workspace)),
  };
}

/** All that an export holds, less the tests that the actor may not read. */
export async function workspaceWithTests(studio: Stores, actor: Actor): Promise<WorkspaceWithTests> {
  const test_sets = (await listTestSets(studio.database)).flatMap((set) => {
    const tests = set.tests.filter(({ is_real }) => !is_real || mayReadRealText(actor));
    return tests.length > 0 ? { ...set, tests } : [];
  });
  return { ...(await studio.workspace()), test_sets };
}
