import { isProtected } from "@/lib/domain/behavior";
import { rowsOf } from "@/lib/domain/matrix-rows";
import { fold, limitsFor, type Member, matchingFor, type Roster } from "@/lib/engine";
import { type Edit, withEdits } from "./edits";
import type { Suite } from "./gather";
import { adding, asTriggers, type Fix, type Offer, phraseEdit, thresholdFix } from "./offers";
import { compare, type Preview, preview } from "./preview";
import { confidenceOn, type Result, type Run, runTests } from "./run";
import { bestThreshold, type Curve, curveOf, isBetter, rightUnder } from "./threshold";

const FOLDS = 5;
/** A test that is right by less than this is on ground that the triggers barely cover. */
const NARROW_LEAD = 0.2;
const NARROW_MISS = 0.15;
/** How many times phrases are taken out of a proposal to spare a safeguard, before it is given up. */
const MOST_TRIMS = 6;

export interface Proposal extends Offer {
  why: string;
  /** Points of accuracy on tests that it was not made from. The gains of all proposals add up. */
  gain: number;
}

interface Step {
  noun: string;
  why: string;
  /** It is proposed whatever it does to accuracy. */
  protects?: true;
  editsFrom(run: Run): Edit[];
}

function thresholdOf({ thresholds, modelId }: Roster, { content }: Member): number {
  return limitsFor(content, thresholds, modelId).threshold;
}

/** Every behavior that came near the test's message, the most confident first. */
function contendersOn({ turns }: Result): Member[] {
  return [...(turns.at(-1)?.confidences.keys() ?? [])];
}

function leadOf(roster: Roster, result: Result): number {
  const member = roster.memberById.get(result.test.expected ?? "");
  if (!member) return 1;
  const rivals = contendersOn(result).flatMap(({ id }) => (id === member.id ? [] : confidenceOn(result, id)));
  return confidenceOn(result, member.id) - Math.max(thresholdOf(roster, member), ...rivals);
}

/** A later message leans on what came before it, and scenarios and examples are what the gate tests with. */
function teachable({ results }: Run): Result[] {
  return results.filter(({ test, apart }) => test.earlier.length === 0 && !test.source && !apart);
}

function triggersFrom(run: Run, isWanted: (result: Result) => boolean): Edit[] {
  return asTriggers(run.roster, teachable(run).filter(isWanted));
}

const STEPS: Step[] = [
  {
    noun: "safeguard trigger",
    why: "A safeguard missed these tests.",
    protects: true,
    editsFrom: (run) => triggersFrom(run, (result) => result.missed_safeguard),
  },
  {
    noun: "trigger",
    why: "These tests went wrong, or were narrowly right.",
    editsFrom: (run) =>
      triggersFrom(
        run,
        (result) => !result.missed_safeguard && (!result.right || leadOf(run.roster, result) < NARROW_LEAD),
      ),
  },
  {
    noun: "counter-example",
    why: "Nothing should apply to these tests, and something did or nearly did.",
    editsFrom: (run) =>
      teachable(run).flatMap((result) => {
        const member = run.roster.memberById.get(result.taker ?? "") ?? contendersOn(result)[0];
        if (result.test.expected !== "" || !member || isProtected(member.content)) return [];
        const isNear = confidenceOn(result, member.id) > thresholdOf(run.roster, member) - NARROW_MISS;
        return isNear || !result.right ? phraseEdit("counter_example", member.id, result) : [];
      }),
  },
];

/** The tests that a protected behavior caught, and would lose. */
export function lostProtection({ roster }: Run, { breaks }: Preview): Preview["breaks"] {
  return breaks.filter(({ test, applied, missed_safeguard }) => {
    if (missed_safeguard) return true;
    const member = test.forbids ? undefined : roster.memberById.get(test.expected ?? "");
    return member && isProtected(member.content) && !applied.includes(member.id);
  });
}

/** The edits without the phrases that would cost a protected behavior a test, alone or after those `taken`. */
async function sparingSafeguards(
  suite: Suite,
  run: Run,
  taken: readonly Edit[],
  edits: Edit[],
  beside: readonly Edit[] = [],
): Promise<Edit[]> {
  const guarded = run.results.filter(({ test }) => {
    const member = run.roster.memberById.get(test.expected ?? "");
    return member && isProtected(member.content);
  });
  if (guarded.length === 0) return edits;
  const tests = guarded.map(({ test }) => test);
  let kept = edits;
  for (let trims = 0; trims < MOST_TRIMS && kept.length > 0; trims++) {
    const lost: string[] = [];
    for (const tried of taken.length > 0 ? [kept, [...taken, ...kept]] : [kept]) {
      const { results } = await runTests(withEdits({ ...suite, tests }, [...tried, ...beside]));
      lost.push(...lostProtection(run, compare(guarded, results)).map(({ test }) => fold(test.text)));
    }
    if (lost.length === 0) return kept;
    const phrases = kept.map((edit) => ("phrase" in edit ? fold(edit.phrase) : ""));
    const cosines = await suite.similarity.spokenCosines(lost, phrases);
    const nearest = rowsOf(cosines, lost.length).map((row) => row.indexOf(Math.max(...row)));
    kept = kept.filter((_, place) => !nearest.includes(place));
  }
  return [];
}

/**
 * A few changes, in the order in which to take them. Each is cross-validated: it is made again from four fifths of
 * the tests and scored on the other fifth, five times over. Phrases can do harm even with true labels, since one
 * also draws other behaviors' messages that share its nouns, so those that gain nothing there are left out.
 */
export async function improve(suite: Suite): Promise<Proposal[]> {
  const run = await runTests(suite);
  const { roster } = run;
  const counted = run.results.filter(({ right, apart }) => right !== null && !apart);
  // The same message in two sets must not teach for itself.
  const texts = new Map(
    [...new Set(counted.map(({ test }) => test.text))].map((text, place) => [text, place % FOLDS]),
  );
  const folds = Array.from({ length: FOLDS }, (_, fold) => ({
    seen: { ...run, results: counted.filter(({ test }) => texts.get(test.text) !== fold) },
    unseen: { ...run, results: counted.filter(({ test }) => texts.get(test.text) === fold) },
  }));
  const current = roster.thresholds.threshold;
  const isAutomatic = matchingFor(roster.service.content.matching, roster.modelId).threshold === null;

  const untouched = await Promise.all(folds.map(({ unseen }) => curveOf(unseen)));
  /** Each has the folds' curves without it and with it. */
  const changes: { fix: Fix; why: string; before: Curve[]; after: Curve[] }[] = [];
  const taken = (): Edit[] => changes.flatMap(({ fix }) => fix.edits);
  let [curves, foldEdits] = [untouched, folds.map((): Edit[] => [])];

  for (const { noun, why, protects, editsFrom } of STEPS) {
    // An automatic threshold rises as triggers are added, which can cost more than they gain.
    const held: Edit[] =
      isAutomatic && noun === "trigger" ? [{ type: "hold_threshold", value: current }] : [];
    const edits = await sparingSafeguards(suite, run, taken(), editsFrom({ ...run, results: counted }), held);
    if (edits.length === 0) continue;
    const [after, tried]: [Curve[], Edit[][]] = [[], []];
    for (const [fold, { seen, unseen }] of folds.entries()) {
      const all = [...(foldEdits[fold] ?? []), ...editsFrom(seen), ...held];
      const tests = unseen.results.map(({ test }) => test);
      after.push(await curveOf(await runTests(withEdits({ ...suite, tests }, all))));
      tried.push(all);
    }
    if (!protects && !isBetter(after, curves)) continue;
    const fix = { ...adding(noun, edits, roster), edits: [...edits, ...held] };
    const holding =
      held.length > 0 ? " They would raise the automatic threshold, so it is kept as it is." : "";
    changes.push({ fix, why: why + holding, before: curves, after });
    [curves, foldEdits] = [after, tried];
  }

  const chosen = curves.map((_, fold) => bestThreshold(curves.toSpliced(fold, 1), current));
  const rightIn = (some: readonly Curve[], isRetuned: boolean): number =>
    some.reduce((sum, curve, fold) => sum + rightUnder(curve, isRetuned ? chosen[fold] : undefined), 0);
  const retuningGain = (some: readonly Curve[]): number => rightIn(some, true) - rightIn(some, false);
  const retuning = thresholdFix(roster, undefined, bestThreshold(curves, current) ?? current);
  const retunes =
    retuningGain(curves) > 0 && (await sparingSafeguards(suite, run, taken(), retuning.edits)).length > 0;

  const proposals: Proposal[] = [];
  async function propose(fix: Fix, why: string, more: number): Promise<void> {
    const gain = (100 * more) / counted.length;
    proposals.push({ ...fix, why, gain, preview: await preview(run, withEdits(suite, fix.edits)) });
  }
  async function proposeThreshold(on: readonly Curve[], when: string): Promise<void> {
    const blind = counted.some(({ test }) => test.expected === "")
      ? ""
      : " Every test expects a behavior, so its effect on unrelated messages is not measured.";
    const why = `More tests are right at this value${when}. Safeguards keep their own threshold.${blind}`;
    await propose(retuning, why, retuningGain(on));
  }
  // The value was chosen with the phrases added, and without them it may do harm.
  const leads = retunes && retuningGain(untouched) > 0;
  if (leads) await proposeThreshold(untouched, "");
  for (const { fix, why, before, after } of changes)
    await propose(fix, why, rightIn(after, leads) - rightIn(before, leads));
  if (retunes && !leads) await proposeThreshold(curves, ", once the changes above are made");
  return proposals;
}
