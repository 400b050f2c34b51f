import { type Behavior, hasTriggers, isSafeguard, takesOver } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import type { Item, Snapshot } from "@/lib/domain/snapshot";
import { fold, isAmong, type MeasuredTurn, measureTurns, type Roster, rosterFor } from "@/lib/engine";
import type { Suite, Test } from "./gather";

export interface Outcome {
  test: Test;
  /** Behavior ids, the winner first. */
  applied: string[];
  /** Null while nobody has said what should happen. */
  right: boolean | null;
  /** The behavior that applied and should not have. */
  taker: string | null;
  false_override: boolean;
  missed_safeguard: boolean;
  /** Says why, if the expected behavior exists and does not run on this service. */
  not_running?: string;
  /** It is right because it is, word for word, a trigger or a counter-example, and so proves nothing. */
  apart: boolean;
}

export interface Result extends Outcome {
  turns: readonly MeasuredTurn[];
}

export interface Run extends Pick<Suite, "similarity" | "snapshot"> {
  roster: Roster;
  /** In the order of the tests. */
  results: Result[];
}

/** One test's calls to the worker wait while another's are answered. */
const TESTS_AT_ONCE = 16;
const TESTS_EMBEDDED_AHEAD = 256;

const measuredOn = perObject(() => new Map<string, Promise<MeasuredTurn[]>>());

async function measure(
  roster: Roster,
  { tests, similarity, signal, onProgress }: Suite,
): Promise<MeasuredTurn[][]> {
  const known = measuredOn(roster);
  const keyOf = ({ earlier, text, user_model }: Test): string => JSON.stringify([earlier, text, user_model]);
  function once(test: Test): Promise<MeasuredTurn[]> {
    const { id, earlier, text, user_model } = test;
    const turns = [...earlier, { role: "user" as const, text }];
    return cached(known, keyOf(test), () => measureTurns(roster, [{ id, turns, user_model }], similarity));
  }
  const all: MeasuredTurn[][] = [];
  for (let start = 0; start < tests.length; start += TESTS_AT_ONCE) {
    signal?.throwIfAborted();
    onProgress?.({ done: start, total: tests.length });
    if (start % TESTS_EMBEDDED_AHEAD === 0) {
      const fresh = tests
        .slice(start, start + TESTS_EMBEDDED_AHEAD)
        .filter((test) => !known.has(keyOf(test)));
      if (fresh.length > 0) await similarity.embedAhead(fresh.map(({ text }) => fold(text)));
    }
    all.push(...(await Promise.all(tests.slice(start, start + TESTS_AT_ONCE).map(once))));
  }
  return all;
}

const phrasesOf = perObject((members: Roster["members"]) =>
  members.flatMap(({ content }) => [...content.conversation_triggers, ...content.counter_examples]),
);

function isAuthored({ members }: Roster, text: string): boolean {
  return isAmong(phrasesOf(members), fold(text));
}

const ABSENCES = {
  archived: "is archived",
  inactive: "is switched off",
  other_service: "is not on this service",
  no_triggers: "has no triggers",
};

function whyNotRunning(
  { memberById, exclusions }: Roster,
  { id, content }: Item<Behavior>,
): string | undefined {
  if (memberById.has(id)) return undefined;
  const cause = exclusions.find(({ behavior }) => behavior.id === id)?.excluded ?? "archived";
  return `${content.name} ${ABSENCES[cause]}, so it cannot apply. Change that, or relabel its tests.`;
}

/** A test that is older than its behavior has the name for a label, which stays unresolved once that is archived. */
const behaviorsByLabel = perObject(({ behaviors }: Snapshot) => {
  const archived = behaviors.filter(({ content }) => content.is_archived);
  return new Map([
    ...archived.map((item) => [item.content.name, item] as const),
    ...behaviors.map((item) => [item.id, item] as const),
  ]);
});

/** By what applied on the last of its turns. A safeguard that no longer runs, even an archived one, is missed. */
export function judge(
  { roster, snapshot }: Pick<Run, "roster" | "snapshot">,
  test: Test,
  turns: readonly MeasuredTurn[],
): Result {
  const { expected, forbids } = test;
  // One that has only conditions says nothing about the message.
  const applied = (turns.at(-1)?.applied ?? []).filter(
    ({ id, content }) => id === expected || hasTriggers(content),
  );
  const own = applied.find(({ id }) => id === expected);
  const wanted = forbids ? undefined : behaviorsByLabel(snapshot).get(expected ?? "");
  const not_running = wanted && whyNotRunning(roster, wanted);
  const intruder =
    wanted && !not_running && takesOver(wanted.content)
      ? undefined
      : applied.find((one) => one !== own && takesOver(one.content));
  const isMet = expected === "" ? applied.length === 0 : own !== undefined && !intruder;
  const right = expected === null ? null : forbids ? !own : isMet;
  const taker = right === false ? (forbids ? own : (intruder ?? applied[0])) : undefined;
  return {
    test,
    turns,
    applied: applied.map(({ id }) => id),
    right,
    taker: taker?.id ?? null,
    false_override: taker !== undefined && takesOver(taker.content),
    missed_safeguard: wanted !== undefined && isSafeguard(wanted.content) && !own,
    not_running,
    apart: right === true && isAuthored(roster, test.text),
  };
}

/** By the local selector. A snapshot measures and decides each conversation once, however often it is run. */
export async function runTests(suite: Suite): Promise<Run> {
  const roster = await rosterFor(suite, suite.similarity);
  const measured = await measure(roster, suite);
  const { snapshot, similarity, tests } = suite;
  const results = tests.map((test, place) => judge({ roster, snapshot }, test, measured[place] ?? []));
  return { roster, results, snapshot, similarity };
}

/** Each reason once. */
export function reasonsNotRunning(outcomes: readonly Outcome[]): string[] {
  return [...new Set(outcomes.flatMap(({ not_running }) => not_running ?? []))];
}

export function outcomeOf({ turns: _measured, ...outcome }: Result): Outcome {
  return outcome;
}

/** A behavior's best confidence on the test's own message. */
export function confidenceOn({ turns }: Result, behaviorId: string): number {
  const found = [...(turns.at(-1)?.confidences ?? [])].find(([{ id }]) => id === behaviorId);
  return found?.[1][0]?.value ?? 0;
}
