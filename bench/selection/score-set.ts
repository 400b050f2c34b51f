import { existsSync } from "node:fs";
import path from "node:path";
import { contentHash } from "@/lib/domain/content-hash";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { calibrate } from "@/lib/engine/calibration/calibrate";
import type { Target } from "@/lib/engine/roster";
import { runConversations } from "@/lib/engine/run-conversation";
import type { TurnDependencies } from "@/lib/engine/run-turn";
import { loadConversationsFile, loadWorkspaceFile } from "@/lib/formats/load-file";
import { labelResolver, type Test } from "@/lib/quality/test-sets/gather";
import { testsIn } from "@/lib/quality/test-sets/read-tests";

/** Each is a share from 0 to 1. */
export interface Figures {
  /** Turns whose winner is the labelled behavior, or that rightly have none. */
  accuracy: number;
  inPool: number;
  secondMerge: number;
  /** Of the turns that have something to judge, those on which the local selector is sure. */
  sure: number;
  accuracyWhenSure: number;
  degraded: number;
}

export interface DataSet {
  target: Target;
  calibration: LabelledConversation[];
  cases: LabelledConversation[];
}

export function casesFile(folder: string, name: "calibrate" | "cases"): string {
  const conversations = path.join(folder, `${name}.jsonl`);
  return existsSync(conversations) ? conversations : path.join(folder, `${name}.csv`);
}

export async function loadTarget(file: string): Promise<Target> {
  const snapshot = await loadWorkspaceFile(file);
  return { snapshot, serviceId: snapshot.services[0]?.id ?? "" };
}

export async function loadSet(
  folder: string,
  triggers = path.join(folder, "triggers.csv"),
): Promise<DataSet> {
  return {
    target: await loadTarget(triggers),
    calibration: await loadConversationsFile(casesFile(folder, "calibrate")),
    cases: await loadConversationsFile(casesFile(folder, "cases")),
  };
}

export function testsOf({ snapshot }: Target, rows: readonly LabelledConversation[]): Test[] {
  const resolve = labelResolver(snapshot);
  return testsIn(rows).map((test) => ({
    ...test,
    id: contentHash([test.text]),
    set: "Bench",
    expected: resolve(test.expected),
  }));
}

function shareOf(marks: readonly boolean[]): number {
  return marks.filter(Boolean).length / marks.length;
}

export async function scoreCases(
  target: Target,
  cases: readonly LabelledConversation[],
  dependencies: TurnDependencies,
): Promise<Figures> {
  const marks: Record<keyof Figures, boolean[]> = {
    accuracy: [],
    inPool: [],
    secondMerge: [],
    sure: [],
    accuracyWhenSure: [],
    degraded: [],
  };
  for await (const { turn, trace } of runConversations(target, cases, dependencies)) {
    if (typeof turn.behavior !== "string") continue;
    const { selected, sure, degraded } = trace.selection;
    const { pool } = trace.candidates;
    const isRight = turn.behavior === (selected[0]?.name ?? "");
    marks.accuracy.push(isRight);
    marks.degraded.push(degraded !== null);
    if (pool.length > 0) marks.sure.push(sure);
    if (sure) marks.accuracyWhenSure.push(isRight);
    if (turn.behavior === "") continue;
    marks.inPool.push(pool.some(({ behavior }) => behavior.name === turn.behavior));
    marks.secondMerge.push(selected.length > 1);
  }
  return {
    accuracy: shareOf(marks.accuracy),
    inPool: shareOf(marks.inPool),
    secondMerge: shareOf(marks.secondMerge),
    sure: shareOf(marks.sure),
    accuracyWhenSure: shareOf(marks.accuracyWhenSure),
    degraded: shareOf(marks.degraded),
  };
}

export interface SetScores {
  fitted: Figures;
  /** With automatic thresholds, under the local selector. */
  unfitted: Figures;
}

export async function scoreSet(set: DataSet, dependencies: TurnDependencies): Promise<SetScores> {
  const { target, calibration, cases } = set;
  const { snapshot } = await calibrate(target, calibration, dependencies.similarity);
  return {
    fitted: await scoreCases({ ...target, snapshot }, cases, dependencies),
    unfitted: await scoreCases(target, cases, { ...dependencies, selectorModel: undefined }),
  };
}
