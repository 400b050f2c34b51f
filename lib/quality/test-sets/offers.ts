import { randomBytes } from "node:crypto";
import { isProtected, takesOver } from "@/lib/domain/behavior";
import { counted, shorten } from "@/lib/domain/display";
import { StudioError } from "@/lib/domain/errors";
import { phraseSchema } from "@/lib/domain/fields";
import { joins, limitsFor, type Member, type Roster } from "@/lib/engine";
import { type Edit, withEdits } from "./edits";
import type { Suite } from "./gather";
import { merge } from "./merge";
import { type Preview, preview } from "./preview";
import { confidenceOn, type Result, type Run, reasonsNotRunning, runTests } from "./run";
import { bestThreshold, curveOf } from "./threshold";

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Offer extends Fix {
  preview: Preview;
}

export interface Offers {
  /** How many of the chosen tests the drafts get wrong. */
  wrong: number;
  offers: Offer[];
  /** The trigger that drew most of them to the wrong behavior. */
  blamed: { behavior: string; name: string; trigger: string } | null;
  /** Why no phrase or threshold can put some of them right. */
  not_running: string[];
}

/** A threshold under this lets a behavior apply to nearly anything. */
const LOWEST_OFFERED = 0.25;
const HIGHEST_OFFERED = 0.9;

export function phraseEdit(
  type: "trigger" | "counter_example",
  behavior: string | null,
  { test }: Result,
): Edit[] {
  const phrase = phraseSchema.safeParse(test.text).data;
  return behavior && phrase ? [{ type, behavior, phrase, is_real: test.is_real }] : [];
}

function expectedIn({ memberById }: Roster, { test }: Result): Member | undefined {
  return test.forbids ? undefined : memberById.get(test.expected ?? "");
}

export function asTriggers(roster: Roster, results: readonly Result[]): Edit[] {
  return results.flatMap((result) => phraseEdit("trigger", expectedIn(roster, result)?.id ?? null, result));
}

function asCounterExamples(results: readonly Result[]): Edit[] {
  return results.flatMap((result) => phraseEdit("counter_example", result.taker, result));
}

/** As in "Add 3 triggers to Refunds". */
export function adding(noun: string, edits: Edit[], { memberById }: Roster): Fix {
  const ids = [...new Set(edits.flatMap((edit) => ("phrase" in edit ? edit.behavior : [])))];
  const to = ids.length === 1 ? memberById.get(ids[0] ?? "")?.ref.name : counted(ids.length, "behavior");
  return {
    title: `Add ${edits.length === 1 ? `as a ${noun}` : counted(edits.length, noun)} to ${to}`,
    edits,
  };
}

function commonest<Value>(values: readonly Value[], keyOf: (value: Value) => string): Value | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(keyOf(value), (counts.get(keyOf(value)) ?? 0) + 1);
  return values.toSorted((a, b) => (counts.get(keyOf(b)) ?? 0) - (counts.get(keyOf(a)) ?? 0))[0];
}

interface Blame {
  taker: Member;
  trigger: string;
  expected: Member | undefined;
}

function blameFor(roster: Roster, wrong: readonly Result[]): Blame | undefined {
  const blames = wrong.flatMap((result): Blame[] => {
    const taker = roster.memberById.get(result.taker ?? "");
    const trigger = taker && result.turns.at(-1)?.scores.evidence(taker)[0]?.trigger;
    return taker && trigger ? [{ taker, trigger, expected: expectedIn(roster, result) }] : [];
  });
  return commonest(blames, ({ taker, trigger }) => JSON.stringify([taker.id, trigger]));
}

function triggerFixes({ taker, trigger: phrase, expected }: Blame): Fix[] {
  if (taker.content.conversation_triggers.length === 1) return [];
  const removal: Edit = { type: "remove_trigger", behavior: taker.id, phrase };
  const what = `“${shorten(phrase)}” from ${taker.ref.name}`;
  const removed = { title: `Remove ${what}`, edits: [removal] };
  if (!expected) return [removed];
  const edits: Edit[] = [removal, { type: "trigger", behavior: expected.id, phrase }];
  return [removed, { title: `Move ${what} to ${expected.ref.name}`, edits }];
}

export function thresholdFix(roster: Roster, member: Member | undefined, value: number): Fix {
  const now = (member ? limitsFor(member.content, roster.thresholds, roster.modelId) : roster.thresholds)
    .threshold;
  const whose = member ? `the threshold of ${member.ref.name}` : "the service's threshold";
  return {
    title: `${value < now ? "Lower" : "Raise"} ${whose} from ${now.toFixed(2)} to ${value.toFixed(2)}`,
    edits: value === now ? [] : [{ type: "threshold", behavior: member?.id ?? null, value }],
  };
}

async function thresholdFixes(run: Run, wrong: readonly Result[]): Promise<Fix[]> {
  const { roster } = run;
  const best = bestThreshold([await curveOf(run)], roster.thresholds.threshold);
  const fixes = best === undefined ? [] : [thresholdFix(roster, undefined, best)];
  const missed = commonest(
    wrong.flatMap((result) => expectedIn(roster, result) ?? []),
    ({ id }) => id,
  );
  const taker = commonest(
    wrong.flatMap(({ taker }) => roster.memberById.get(taker ?? "") ?? []),
    ({ id }) => id,
  );
  const hundredths = (member: Member, among: (result: Result) => boolean): number[] =>
    wrong.filter(among).map((result) => Math.floor(100 * confidenceOn(result, member.id)) / 100);
  if (missed) {
    const values = hundredths(missed, ({ test }) => test.expected === missed.id).filter(
      (value) => value >= LOWEST_OFFERED,
    );
    if (values.length > 0) fixes.push(thresholdFix(roster, missed, Math.min(...values)));
  }
  if (taker) {
    const values = hundredths(taker, (result) => result.taker === taker.id).filter(
      (value) => value < HIGHEST_OFFERED,
    );
    if (values.length > 0)
      fixes.push(thresholdFix(roster, taker, Math.round(100 * Math.max(...values) + 1) / 100));
  }
  return fixes;
}

function newBehaviorFixes({ snapshot }: Suite, wrong: readonly Result[]): Fix[] {
  const unwritten = wrong.filter(
    ({ test }) => test.expected && !snapshot.behaviors.some(({ id }) => id === test.expected),
  );
  const name = commonest(unwritten, ({ test }) => test.expected ?? "")?.test.expected;
  if (!name) return [];
  const behavior = randomBytes(8).toString("hex");
  const triggers = unwritten.flatMap((result) =>
    result.test.expected === name ? phraseEdit("trigger", behavior, result) : [],
  );
  return [
    { title: `Make a new behavior, ${name}`, edits: [{ type: "create", behavior, name }, ...triggers] },
  ];
}

async function previewed(suite: Suite, run: Run, fixes: readonly Fix[]): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const fix of fixes.filter(({ edits }) => edits.length > 0)) {
    offers.push({ ...fix, preview: await preview(run, withEdits(suite, fix.edits)) });
  }
  return offers;
}

/**
 * What an edit may cost a protected behavior on messages that no test covers: nothing, those like one phrase, or
 * any that it barely caught.
 */
function exposureOf(edit: Edit, { memberById, thresholds, modelId }: Roster): number {
  const content = "behavior" in edit ? memberById.get(edit.behavior ?? "")?.content : undefined;
  if (!content || !isProtected(content)) return 0;
  if (edit.type === "counter_example") return 1;
  const isRaised =
    edit.type === "threshold" && edit.value > limitsFor(content, thresholds, modelId).threshold;
  return isRaised || edit.type === "remove_trigger" ? 2 : 0;
}

/** The fixes that put at least one of these tests right: the safest first, and of those the one that gains most. */
export async function offersFor(suite: Suite, ids: readonly string[]): Promise<Offers> {
  const run = await runTests(suite);
  const { roster } = run;
  const chosen = new Set(ids);
  const failed = run.results.filter(({ test, right }) => chosen.has(test.id) && right === false);
  const found = { wrong: failed.length, not_running: reasonsNotRunning(failed) };
  const wrong = failed.filter(({ not_running }) => !not_running);
  if (wrong.length === 0) return { ...found, offers: [], blamed: null };
  const blame = blameFor(roster, wrong);
  const offers = await previewed(suite, run, [
    adding("trigger", asTriggers(roster, wrong), roster),
    ...newBehaviorFixes(suite, wrong),
    adding("counter-example", asCounterExamples(wrong), roster),
    ...(blame ? triggerFixes(blame) : []),
    ...(await thresholdFixes(run, wrong)),
  ]);
  const misses = ({ preview }: Offer): number => Number(preview.breaks.some((one) => one.missed_safeguard));
  const exposure = ({ edits }: Offer): number => Math.max(...edits.map((edit) => exposureOf(edit, roster)));
  const gain = ({ preview }: Offer): number =>
    preview.fixes.length + preview.learnt.length - preview.breaks.length;
  return {
    ...found,
    offers: offers
      .filter(({ preview }) => [...preview.fixes, ...preview.learnt].some(({ test }) => chosen.has(test.id)))
      .sort((a, b) => misses(a) - misses(b) || exposure(a) - exposure(b) || gain(b) - gain(a)),
    blamed: blame ? { behavior: blame.taker.id, name: blame.taker.ref.name, trigger: blame.trigger } : null,
  };
}

/** Ways to stop two behaviors from competing. */
export async function offersForPair(suite: Suite, ids: readonly [string, string]): Promise<Offer[]> {
  const run = await runTests(suite);
  const [a, b] = ids.map((id) => run.roster.memberById.get(id));
  if (!a || !b || a === b) throw new StudioError("not_found", "These are not two behaviors of this service.");
  const { clarification } = run.roster.service.content.conduct;
  const merging = (kept: Member, gone: Member): Fix => ({
    title: `Merge ${gone.ref.name} into ${kept.ref.name}`,
    edits:
      "refusal" in merge(suite, kept, gone) ? [] : [{ type: "merge", behavior: kept.id, other: gone.id }],
  });
  const canShare = ![a.content, b.content].some(takesOver) && !joins(a, b) && !joins(b, a);
  const canAsk =
    !a.ref.safeguard && !b.ref.safeguard && (!clarification || clarification === "assume_safe_default");
  return previewed(suite, run, [
    { title: "Let both apply", edits: canShare ? [{ type: "alongside", behavior: a.id, other: b.id }] : [] },
    {
      title: "Ask the user whenever two behaviors of this service nearly tie",
      edits: canAsk ? [{ type: "ask" }] : [],
    },
    merging(a, b),
    merging(b, a),
  ]);
}
