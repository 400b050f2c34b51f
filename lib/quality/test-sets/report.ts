import { keepRun } from "@/db/test-store";
import type { Behavior } from "@/lib/domain/behavior";
import { contentHash } from "@/lib/domain/content-hash";
import { type Item, servicesInUse } from "@/lib/domain/snapshot";
import { draftTarget } from "@/lib/quality/trials/draft-target";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { openSuite, type Suite } from "./gather";
import { compare, type Preview, rerun } from "./preview";
import { type Outcome, outcomeOf, type Result, type Run, runTests } from "./run";

/** The behavior that the selector was most confident of, whether or not that was enough. */
export interface Likeliest {
  behavior: string;
  confidence: number;
  /** Only one of it and the runner-up applied, and a small change of wording could swap them. */
  near_tie: boolean;
}

const NEAR_TIE = 0.05;

/** A denied or quoted danger is not believed, whatever it scores. */
function likeliestIn({ turns, applied }: Result): Likeliest | undefined {
  const [first, second] = [...(turns.at(-1)?.confidences ?? [])]
    .map(([{ id }, weighed]) => ({
      behavior: id,
      confidence: weighed.find(({ row, hedge }) => row.input === "user" && !hedge)?.value ?? 0,
    }))
    .filter(({ confidence }) => confidence > 0)
    .sort((a, b) => b.confidence - a.confidence);
  if (!first) return undefined;
  const isClose = second !== undefined && first.confidence - second.confidence <= NEAR_TIE;
  return {
    ...first,
    near_tie: isClose && applied.includes(first.behavior) !== applied.includes(second.behavior),
  };
}

export interface ReportRow extends Outcome {
  /** Whether it was right on the last run, and is on the live release. Null where that cannot be said. */
  before: boolean | null;
  live: boolean | null;
  /** Absent if no behavior came near the message. */
  likeliest?: Likeliest;
}

export interface TestReport {
  rows: ReportRow[];
  /** When the drafts were last run in another state than this. */
  last_run: string | null;
  release: number | null;
}

/** Runs the tests on the drafts, and gives the run before. */
export async function runAndKeep(
  studio: Stores,
  suite: Suite,
): Promise<[Run, Awaited<ReturnType<typeof keepRun>>]> {
  const run = await runTests(suite);
  const { service, members, modelId } = run.roster;
  const versions = [service, ...members, ...suite.snapshot.pair_rules].map(({ id, version }) => [
    id,
    version,
  ]);
  const marks = run.results.flatMap(({ test, right }) =>
    right === null ? [] : [[markKey(test), right] as const],
  );
  return [
    run,
    await keepRun(studio.database, service.id, contentHash([modelId, versions]), Object.fromEntries(marks)),
  ];
}

/** A test that was reworded or relabelled has no earlier result. */
function markKey({ id, text, expected }: Outcome["test"]): string {
  return contentHash([id, text, expected]).slice(-16);
}

export async function testReport(studio: StoresAnd<"models">, serviceId: string): Promise<TestReport> {
  const suite = await openSuite(studio, serviceId);
  const [run, previous] = await runAndKeep(studio, suite);
  const release = await studio.live();
  const live = release && servicesInUse(release, [serviceId]).length > 0 ? release : undefined;
  const onLive = live && (await runTests({ ...suite, snapshot: live }));
  const rows = run.results.map((result, place) => ({
    ...outcomeOf(result),
    likeliest: likeliestIn(result),
    before: previous?.marks[markKey(result.test)] ?? null,
    live: onLive?.results[place]?.right ?? null,
  }));
  return { rows, last_run: previous?.at ?? null, release: live?.number ?? null };
}

export interface DraftTests extends Preview {
  /** The tests that name the behavior, and how many of them are right. */
  own: number;
  right: number;
  /** Other tests that it takes. */
  takes: number;
}

/** How an unsaved behavior stands on the service's tests, and what it changes from the saved one. */
export async function draftTests(suite: Suite, draft: Item<Behavior>): Promise<DraftTests> {
  // The two rosters are the costly part, and every pause in typing asks again.
  if (suite.tests.length === 0) return { ...compare([], []), own: 0, right: 0, takes: 0 };
  const saved = await runTests(suite);
  const results = await rerun(saved, {
    ...suite,
    snapshot: draftTarget(suite.snapshot, draft, suite.serviceId).snapshot,
  });
  const own = results.filter(({ test, apart }) => test.expected === draft.id && !apart);
  return {
    ...compare(saved.results, results),
    own: own.length,
    right: own.filter(({ right }) => right).length,
    takes: results.filter(({ test, taker }) => taker === draft.id && test.expected !== draft.id).length,
  };
}
