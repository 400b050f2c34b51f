import { isProtected } from "@/lib/domain/behavior";
import { fold, limitsFor, type Member, matchingFor, type Roster } from "@/lib/engine";
import { type Edit, withEdits } from "./edits";
import type { Suite } from "./gather";
import { adding, asTriggers, type Fix, type Offer, phraseEdit, thresholdFix } from "./offers";
import { compare, type Preview, preview } from "./preview";
import { confidenceOn, type Result, type Run, runTests } from "./run";
import { bestThreshold, type Curve, curveOf, gainUnder } from "./threshold";

const FOLDS = 5;
/** A test that is right by less than this is on ground that the triggers barely cover. */
const NARROW_LEAD = 0.2;
const NARROW_MISS = 0.15;
/** How many times phrases are taken out of a proposal to spare a safeguard, before it is given up. */
const MOST_TRIMS = 6;

export interface Proposal extends Offer {
  why: string;
  /** Points of accuracy, after the proposals before it, on tests that it was not made from. */
  gain: number;
}

interface Step {
  noun: string;
  why: string;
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

const STEPS: Step[] = [
  {
    noun: "trigger",
    why: "These tests went wrong, or were narrowly right.",
    editsFrom: (run) =>
      asTriggers(
        run.roster,
        teachable(run).filter((result) => !result.right || leadOf(run.roster, result) < NARROW_LEAD),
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

function countRight(runs: readonly Pick<Run, "results">[]): number {
  return runs.flatMap(({ results }) => results).filter(({ right }) => right).length;
}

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
    const nearest = lost.map((_, row) => {
      const own = [...cosines.subarray(row * phrases.length, (row + 1) * phrases.length)];
      return own.indexOf(Math.max(...own));
    });
    kept = kept.filter((_, place) => !nearest.includes(place));
  }
  return [];
}

/**
 * A few changes, in the order in which to take them. Each gain is cross-validated: the change is made again from
 * four fifths of the tests and scored on the other fifth, five times over.
 */
export async function improve(suite: Suite): Promise<Proposal[]> {
  const run = await runTests(suite);
  const { roster } = run;
  const counted = run.results.filter(({ right, apart }) => right !== null && !apart);
  // The same message in two sets must not teach for itself.
  const texts = new Map(
    [...new Set(counted.map(({ test }) => test.text))].map((text, place) => [text, place % FOLDS]),
  );
  let folds = Array.from({ length: FOLDS }, (_, fold) => ({
    seen: { ...run, results: counted.filter(({ test }) => texts.get(test.text) !== fold) },
    unseen: { ...run, results: counted.filter(({ test }) => texts.get(test.text) === fold) },
    edits: [] as Edit[],
  }));
  const proposals: Proposal[] = [];
  const taken = (): Edit[] => proposals.flatMap(({ edits }) => edits);
  const gainOf = (after: readonly Pick<Run, "results">[]): number =>
    (100 * (countRight(after) - countRight(folds.map(({ unseen }) => unseen)))) / counted.length;
  async function propose(fix: Fix, why: string, gain: number): Promise<void> {
    proposals.push({ ...fix, why, gain, preview: await preview(run, withEdits(suite, fix.edits)) });
  }

  const current = roster.thresholds.threshold;
  const isAutomatic = matchingFor(roster.service.content.matching, roster.modelId).threshold === null;

  for (const { noun, why, editsFrom } of STEPS) {
    // An automatic threshold rises as triggers are added, which can cost more than they gain.
    const held: Edit[] =
      isAutomatic && noun === "trigger" ? [{ type: "hold_threshold", value: current }] : [];
    const edits = await sparingSafeguards(suite, run, taken(), editsFrom({ ...run, results: counted }), held);
    if (edits.length === 0) continue;
    const next: typeof folds = [];
    let turned = 0;
    for (const { seen, unseen, edits: earlier } of folds) {
      const all = [...earlier, ...editsFrom(seen), ...held];
      const after = await runTests(
        withEdits({ ...suite, tests: unseen.results.map(({ test }) => test) }, all),
      );
      turned += after.results.filter(({ right }, place) => right !== unseen.results[place]?.right).length;
      next.push({ seen, edits: all, unseen: after });
    }
    const gain = gainOf(next.map(({ unseen }) => unseen));
    // True labels help as a rule, so only a loss that is more than chance rules them out.
    if ((gain * counted.length) / 100 < -Math.sqrt(turned)) continue;
    const holding =
      held.length > 0 ? ` The service's threshold is set to the ${current.toFixed(2)} that it has now.` : "";
    await propose({ ...adding(noun, edits, roster), edits: [...edits, ...held] }, why + holding, gain);
    folds = next;
  }

  const curves = await Promise.all(folds.map(({ unseen }) => curveOf(unseen)));
  const fix = thresholdFix(roster, undefined, bestThreshold(curves, current) ?? current);
  const chosenWithout = (own: Curve): number | undefined =>
    bestThreshold(
      curves.filter((other) => other !== own),
      current,
    );
  const gain =
    (100 * curves.reduce((sum, own) => sum + gainUnder(own, chosenWithout(own)), 0)) / counted.length;
  if (gain > 0 && (await sparingSafeguards(suite, run, taken(), fix.edits)).length > 0) {
    const blind = counted.some(({ test }) => test.expected === "")
      ? ""
      : " No test expects nothing, so what it does to other talk is not measured.";
    await propose(
      fix,
      `More tests are right at this value. Safeguards keep their own threshold.${blind}`,
      gain,
    );
  }
  return proposals;
}
