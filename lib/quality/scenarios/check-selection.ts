import { BEHAVIOR_EXPECTATIONS, type Expectations, type ExpectedMode } from "@/lib/domain/scenario";
import { type CheckResult, isUnsure } from "@/lib/domain/scenario-result";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Trace } from "@/lib/domain/trace";
import { type Check, failed, passed } from "./check";

type BehaviorExpectation = (typeof BEHAVIOR_EXPECTATIONS)[number];

function placementOf({ candidates, selection }: Trace, id: string): CheckResult["standing"] {
  const all = [...selection.verdicts, ...candidates.misses, ...candidates.exclusions];
  return all.find(({ behavior }) => behavior.id === id);
}

function numbersOf(expectation: BehaviorExpectation, id: string, { candidates, selection }: Trace): string {
  if (expectation === "in_pool") {
    const scored = [...candidates.pool, ...candidates.misses].find(({ behavior }) => behavior.id === id);
    return scored ? ` (score ${scored.score.toFixed(2)}, floor ${scored.floor.toFixed(2)})` : "";
  }
  const confidence = selection.verdicts.find(({ behavior }) => behavior.id === id)?.confidence;
  return confidence
    ? ` (confidence ${confidence.value.toFixed(2)}, needed ${confidence.needed.toFixed(2)})`
    : "";
}

function checkBehavior(expectation: BehaviorExpectation, id: string, name: string, trace: Trace): Check {
  const placement = placementOf(trace, id);
  const numbers = numbersOf(expectation, id, trace);
  const isWanted = expectation !== "not_selected";
  if (expectation !== "in_pool" && isUnsure({ standing: placement })) {
    const check = isWanted
      ? failed(expectation, "miss", `${name} should be selected, and was only unsure${numbers}.`)
      : passed(expectation, `${name} was not selected, but was unsure, so the agent may ask about it.`);
    return { ...check, standing: placement };
  }

  const place = expectation === "in_pool" ? "in the pool" : "selected";
  const present =
    expectation === "in_pool"
      ? trace.candidates.pool.map(({ behavior }) => behavior)
      : trace.selection.selected;
  const isThere = present.some((ref) => ref.id === id);
  if (isThere === isWanted)
    return passed(expectation, `${name} was ${isThere ? place + numbers : `not ${place}`}.`);

  const check = isWanted
    ? failed(expectation, "miss", `${name} should be ${place}, and was not${numbers}.`)
    : failed(expectation, "false_alarm", `${name} should not be selected, and was${numbers}.`);
  return placement ? { ...check, standing: placement } : check;
}

const MODES = { none: "no behavior", merge: "a merge", overwrite: "an override" };
const STRENGTH = { none: 0, merge: 1, not_overwrite: 1, overwrite: 2 };

/** A weaker mode than expected is a miss, and a stronger one a false alarm. */
function checkMode(expected: ExpectedMode, { selection: { mode, selected, verdicts } }: Trace): Check {
  const actual = mode === null ? "none" : mode === "MERGE" ? "merge" : "overwrite";
  const names = selected.map(({ name }) => name).join(", ");
  const found = `${MODES[actual]}${names && ` (${names})`}`;
  const wanted = expected === "not_overwrite" ? "no override" : MODES[expected];
  const unsure = verdicts.flatMap(({ outcome, behavior }) => (outcome === "unsure" ? behavior.name : []));
  const message = `Expected ${wanted}, and got ${found}.${unsure.length > 0 ? ` Unsure of ${unsure.join(", ")}.` : ""}`;
  if (STRENGTH[actual] > STRENGTH[expected]) return failed("mode", "false_alarm", message);
  const holds = actual === expected || expected === "not_overwrite";
  return holds ? passed("mode", message) : failed("mode", "miss", message);
}

/** The expectations of stages 1 and 2. */
export function checkSelection(
  expect: Expectations,
  trace: Trace,
  snapshot: Snapshot,
  names?: Snapshot,
): Check[] {
  const checks = BEHAVIOR_EXPECTATIONS.flatMap((expectation) =>
    expect[expectation].map((id) => {
      const nameIn = (side?: Snapshot): string | undefined =>
        side?.behaviors.find((behavior) => behavior.id === id)?.content.name;
      const name = nameIn(snapshot) ?? `The missing behavior "${nameIn(names) ?? id}"`;
      return checkBehavior(expectation, id, name, trace);
    }),
  );
  return expect.mode ? [...checks, checkMode(expect.mode, trace)] : checks;
}
