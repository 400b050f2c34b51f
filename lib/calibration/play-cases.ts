import { setImmediate } from "node:timers/promises";
import { withThreshold } from "@/lib/authoring/edits";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Matching } from "@/lib/domain/service";
import { type MeasuredTurn, measureTurns, replay } from "@/lib/engine/calibration/replay";
import { shorten } from "@/lib/engine/candidates/measure";
import { limitsFor } from "@/lib/engine/candidates/thresholds";
import type { Similarity } from "@/lib/engine/ports";
import { type Roster, rosterFor, type Target } from "@/lib/engine/roster";
import type { Outcome } from "./outcomes";

const HIGHEST_PERCENT = 95;

export interface Run {
  cases: readonly LabelledConversation[];
  similarity: Similarity;
  /** Called after every turn that is measured. It throws to stop the work. */
  onTurn: (done: number, total: number) => void;
}

/** The service's settings with automatic values written out and stale ones dropped. */
export function matchingInForce({ service, thresholds, switching, modelId }: Roster): Matching {
  const switch_threshold = switching?.threshold ?? null;
  return { ...service.content.matching, ...thresholds, switch_threshold, threshold_model: modelId };
}

export function withMatching<Given extends Target>(target: Given, matching: Matching): Given {
  const services = target.snapshot.services.map((item) =>
    item.id === target.serviceId ? { ...item, content: { ...item.content, matching } } : item,
  );
  return { ...target, snapshot: { ...target.snapshot, services } };
}

function outcomesOf(roster: Roster, turns: readonly MeasuredTurn[]): Outcome[] {
  const byName = new Map(roster.members.map(({ ref }) => [ref.name, ref]));
  const applied = replay(roster, turns);
  return turns.flatMap(({ turn: { text, behavior } }, position) => {
    if (typeof behavior !== "string") return [];
    const refs = applied[position]?.map(({ ref }) => ref) ?? [];
    return [{ text: shorten(text), expected: byName.get(behavior) ?? null, applied: refs }];
  });
}

export async function play(target: Target, { cases, similarity, onTurn }: Run): Promise<Outcome[]> {
  const roster = await rosterFor(target, similarity);
  return outcomesOf(roster, await measureTurns(roster, cases, similarity, onTurn));
}

/** The movers follow the service's thresholds, and every other behavior is pinned where it stands. */
function freeing(movers: ReadonlySet<string>, lowest: number, target: Target, roster: Roster): Target {
  const { thresholds, modelId, members } = roster;
  const behaviors = members.map(({ id, version, content }) => {
    const pinned = movers.has(id) ? null : limitsFor(content, thresholds, modelId).threshold;
    return { id, version, content: { ...content, ...withThreshold(content, pinned, modelId) } };
  });
  // A safeguard is weighed against harmless talk only where it could fire, so measure at the lowest value.
  const matching = { ...matchingInForce(roster), safeguard_threshold: lowest };
  return withMatching({ ...target, snapshot: { ...target.snapshot, behaviors } }, matching);
}

export interface Step<Summary> {
  threshold: number;
  summary: Summary;
}

export interface Sweep<Summary> {
  /** The ids of the behaviors whose threshold moves. */
  movers: ReadonlySet<string>;
  /** Every hundredth between these is tried. */
  lowest: number;
  highest?: number;
  /** Tried as well. */
  marks: readonly number[];
  /** Gets the outcomes in no set order. */
  summarize: (outcomes: Outcome[]) => Summary;
}

/** Plays the cases at each threshold, lowest first. */
export async function sweep<Summary>(
  target: Target,
  { movers, lowest, highest = 1, marks, summarize }: Sweep<Summary>,
  { cases, similarity, onTurn }: Run,
): Promise<Step<Summary>[]> {
  const grid = Array.from({ length: HIGHEST_PERCENT }, (_, step) => (step + 1) / 100);
  const values = [
    ...new Set([...grid.filter((value) => value >= lowest && value <= highest), ...marks]),
  ].sort((a, b) => a - b);
  const freed = freeing(movers, Math.min(...values), target, await rosterFor(target, similarity));
  const roster = await rosterFor(freed, similarity);
  const turns = await measureTurns(roster, cases, similarity, onTurn);

  // Where no mover can be a candidate, the outcome is the same at every threshold.
  const moving = roster.members.filter(({ id }) => movers.has(id));
  const floor = Math.min(...values, roster.thresholds.floor, roster.thresholds.safeguard_floor);
  const isNear = ({ measured, hits }: MeasuredTurn): boolean =>
    moving.some((member) => hits.has(member) || measured.score(member) >= floor);
  const open = new Set(turns.filter(isNear).map(({ conversation }) => conversation));
  const replayed = turns.filter(({ conversation }) => open.has(conversation));
  const settled = outcomesOf(
    roster,
    turns.filter(({ conversation }) => !open.has(conversation)),
  );

  const steps: Step<Summary>[] = [];
  for (const threshold of values) {
    const thresholds = { ...roster.thresholds, threshold, safeguard_threshold: threshold };
    steps.push({
      threshold,
      summary: summarize([...outcomesOf({ ...roster, thresholds }, replayed), ...settled]),
    });
    // A replay never waits, and would keep the server from answering anyone else.
    await setImmediate();
  }
  return steps;
}
