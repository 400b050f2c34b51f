import { stringify } from "safe-stable-stringify";
import type { Behavior } from "@/lib/domain/behavior";
import { rowsOf } from "@/lib/domain/matrix-rows";
import { servicesInUse } from "@/lib/domain/snapshot";
import { fold, type Roster, replay, rosterFor, scaleScore } from "@/lib/engine";
import type { Suite } from "./gather";
import { confidenceOn, judge, type Outcome, outcomeOf, type Result, type Run, runTests } from "./run";

/** A phrase that is this much farther from a message than the message's best behavior barely moves its verdict. */
const REACH = 0.2;
/** A safeguard's test is measured again for any phrase that is even this close. */
const DANGER_COSINE = 0.2;
/** Under this confidence, no usual threshold or partner makes a behavior apply. */
const LEAST_CONFIDENCE = 0.2;

/** What differs between two rosters. `everywhere` is a change whose reach cannot be told. */
interface Difference {
  phrases: string[];
  behaviors: string[];
  everywhere: boolean;
}

function differenceOf(before: Roster, after: Roster): Difference {
  const found: Difference = { phrases: [], behaviors: [], everywhere: false };
  const moves = (sides: (Behavior | undefined)[], part: (side: Behavior) => unknown): boolean =>
    new Set(sides.map((side) => side && stringify(part(side)))).size > 1;
  for (const id of new Set([...before.memberById.keys(), ...after.memberById.keys()])) {
    const sides = [before, after].map(({ memberById }) => memberById.get(id)?.content);
    const [was, is] = sides;
    if (was === is) continue;
    for (const list of ["conversation_triggers", "counter_examples"] as const) {
      const [old, now] = [new Set(was?.[list]), new Set(is?.[list])];
      found.phrases.push(...[...old, ...now].filter((phrase) => old.has(phrase) !== now.has(phrase)));
    }
    if (
      moves(sides, (side) => ({
        ...side,
        conversation_triggers: null,
        counter_examples: null,
        applied_to_services: null,
      }))
    )
      found.behaviors.push(id);
    const rules = (side: Behavior | undefined): unknown[] =>
      side ? [...side.keywords, ...side.targeted_triggers, ...side.conditions.rules] : [];
    found.everywhere ||=
      stringify(rules(was)) !== stringify(rules(is)) ||
      (is?.threshold !== was?.threshold && (is?.threshold ?? 1) < LEAST_CONFIDENCE) ||
      (was !== undefined &&
        is !== undefined &&
        moves(sides, (side) => [side.tags, side.dual_purpose, side.stop, side.conditions]));
  }
  return found;
}

async function resultsNear(
  { roster, results }: Run,
  after: Roster,
  { similarity }: Suite,
): Promise<Set<Result>> {
  const { phrases, behaviors, everywhere } = differenceOf(roster, after);
  if (everywhere) return new Set(results);
  const near = new Set(
    results.filter((result) =>
      behaviors.some(
        (id) =>
          result.test.expected === id ||
          result.applied.includes(id) ||
          confidenceOn(result, id) >= LEAST_CONFIDENCE,
      ),
    ),
  );
  if (phrases.length === 0) return near;
  const pieces = results.flatMap((result) =>
    result.turns.flatMap(({ scores }) => {
      const [best] = scores.ranking;
      const reached = (best ? scores.of(best) : 0) - REACH * roster.scale;
      const isDanger = roster.memberById.get(result.test.expected ?? "")?.ref.safeguard;
      const least = isDanger ? Math.min(reached, scaleScore(DANGER_COSINE, roster.scale)) : reached;
      return scores.userRows.map(({ text }) => ({ result, text, least }));
    }),
  );
  const cosines = await similarity.spokenCosines(
    pieces.map(({ text }) => text),
    phrases.map(fold),
  );
  const rows = rowsOf(cosines, pieces.length);
  for (const [row, { result, least }] of pieces.entries()) {
    if (rows[row]?.some((cosine) => cosine >= least)) near.add(result);
  }
  return near;
}

/** The same tests after an edit. Those near it are measured again, and the rest are replayed under its thresholds. */
export async function rerun(before: Run, edited: Suite): Promise<Result[]> {
  const after = await rosterFor(edited, edited.similarity);
  const near = await resultsNear(before, after, edited);
  const isNear = before.results.map((result) => near.has(result));
  const { results } = await runTests({ ...edited, tests: edited.tests.filter((_, place) => isNear[place]) });
  const measured = new Map(results.map((result) => [result.test, result]));
  const { service, thresholds, switching } = after;
  const isSame =
    service === before.roster.service && stringify(thresholds) === stringify(before.roster.thresholds);
  const retuned = { ...before.roster, service, thresholds, switching };
  const basis = { roster: retuned, snapshot: edited.snapshot };
  const all: Result[] = [];
  for (const [place, old] of before.results.entries()) {
    const test = edited.tests[place] ?? old.test;
    const known = measured.get(test) ?? (isSame && test === old.test ? old : undefined);
    all.push(known ?? judge(basis, test, await replay(retuned, old.turns, edited.similarity)));
  }
  return all;
}

export interface Break extends Outcome {
  /** The name of the test's service, if that is not the one being fixed. */
  elsewhere?: string;
}

export interface Preview {
  /** Wrong before and right after, without those that became a trigger or a counter-example. */
  fixes: Outcome[];
  /** Right before and wrong after. Missed safeguards and false overrides come first. */
  breaks: Break[];
  /** Put right by becoming a trigger or a counter-example. */
  learnt: Outcome[];
}

export function harmOf({ missed_safeguard, false_override }: Outcome): number {
  return 2 * Number(missed_safeguard) + Number(false_override);
}

export function compare(before: readonly Result[], after: readonly Result[]): Preview {
  const turned = after.filter(({ right }, place) => right !== before[place]?.right).map(outcomeOf);
  return {
    fixes: turned.filter(({ right, apart }) => right && !apart),
    breaks: turned.filter(({ right }) => !right).sort((a, b) => harmOf(b) - harmOf(a)),
    learnt: turned.filter(({ apart }) => apart),
  };
}

/** A behavior changes on every service that it runs on. */
async function breaksElsewhere({ roster }: Run, edited: Suite): Promise<Break[]> {
  const { snapshot, serviceId, sibling, signal } = edited;
  if (!sibling) return [];
  const reached = snapshot.behaviors.flatMap(({ id, content }) => {
    const was = roster.memberById.get(id)?.content;
    return was && was !== content ? content.applied_to_services : [];
  });
  const breaks: Break[] = [];
  for (const { id, content } of servicesInUse(snapshot)) {
    if (id === serviceId || !reached.includes(id)) continue;
    const suite = { ...(await sibling(id)), signal };
    const before = await runTests(suite);
    const found = compare(before.results, await rerun(before, { ...suite, snapshot }));
    breaks.push(...found.breaks.map((outcome) => ({ ...outcome, elsewhere: content.name })));
  }
  return breaks;
}

export async function preview(before: Run, edited: Suite): Promise<Preview> {
  const here = compare(before.results, await rerun(before, edited));
  const breaks = [...here.breaks, ...(await breaksElsewhere(before, edited))];
  return { ...here, breaks: breaks.sort((a, b) => harmOf(b) - harmOf(a)) };
}
