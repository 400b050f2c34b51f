import { StudioError } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Matching } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";
import { matchingFor, type Switching } from "../candidates/thresholds";
import type { Similarity } from "../ports";
import { type Roster, rosterFor, type Target } from "../roster";
import { TUNING } from "../tuning";
import { bestValue } from "./best-value";
import { type MeasuredTurn, measureTurns, replay } from "./replay";

export interface Calibration {
  /** The snapshot with the fitted values in the service's matching settings. */
  snapshot: Snapshot;
  threshold: number;
  switching: Switching | undefined;
  /** On the cases it was fitted to, so a little flattering. */
  accuracy: number;
}

type Fit = Pick<Calibration, "threshold" | "switching">;
type Merit = (fit: Fit) => Promise<number>;

/** Fewer labelled follow-up turns than this say too little about how conversations move. */
const FOLLOW_UPS_NEEDED = 30;

function underFit(roster: Roster, { threshold, switching }: Fit): Roster {
  return {
    ...roster,
    switching,
    thresholds: { ...roster.thresholds, threshold, protected_threshold: threshold },
  };
}

function accuracyOf(turns: readonly MeasuredTurn[]): number {
  const marks = turns.flatMap(({ turn: { behavior }, applied }) =>
    typeof behavior === "string" ? [behavior === (applied[0]?.ref.name ?? "")] : [],
  );
  return marks.filter(Boolean).length / marks.length;
}

async function fitThreshold(fit: Fit, merit: Merit): Promise<Fit> {
  return { ...fit, threshold: await bestValue(fit.threshold, (threshold) => merit({ ...fit, threshold })) };
}

/** One value at a time, starting from a low bar for a first topic and the usual one for a change of topic. */
async function fitSwitching({ thresholds, service }: Roster, merit: Merit): Promise<Fit> {
  const start = {
    threshold: TUNING.merge.switching.threshold,
    margin: service.content.matching.switch_margin,
  };
  const meritOf = (switching: Switching): Promise<number> =>
    merit({ threshold: thresholds.floor, switching });
  const threshold = await bestValue(start.threshold, (value) => meritOf({ ...start, threshold: value }));
  const margin = await bestValue(start.margin, (value) => meritOf({ threshold, margin: value }));
  return fitThreshold({ threshold: thresholds.floor, switching: { threshold, margin } }, merit);
}

/**
 * Fits the service's threshold to labelled cases and, given whole conversations, whether and how firmly it
 * stays on topic. Safeguards keep their thresholds: accuracy is no reason to miss a crisis.
 */
export async function calibrate(
  target: Target,
  conversations: readonly LabelledConversation[],
  similarity: Similarity,
  onProgress?: (done: number, total: number) => void,
): Promise<Calibration> {
  const roster = await rosterFor(target, similarity);
  const { service, thresholds, modelId } = roster;
  const turns = await measureTurns(roster, conversations, similarity, onProgress);
  const labelled = turns.filter(({ turn }) => typeof turn.behavior === "string");
  if (labelled.length === 0) {
    throw new StudioError("invalid", 'No case has a "behavior" label, so there is nothing to fit.');
  }

  const merit: Merit = async (fit) => accuracyOf(await replay(underFit(roster, fit), turns, similarity));
  const hasFollowUps = labelled.filter(({ isFirst }) => !isFirst).length >= FOLLOW_UPS_NEEDED;
  const switchingKept = hasFollowUps ? undefined : roster.switching;
  const plain = await fitThreshold({ threshold: thresholds.threshold, switching: switchingKept }, merit);
  const staying = hasFollowUps ? await fitSwitching(roster, merit) : plain;
  const best = (await merit(staying)) > (await merit(plain)) ? staying : plain;

  const matching: Matching = {
    ...matchingFor(service.content.matching, modelId),
    threshold: best.threshold,
    switch_threshold: best.switching?.threshold ?? null,
    switch_margin: best.switching?.margin ?? service.content.matching.switch_margin,
  };
  const services = target.snapshot.services.map((item) =>
    item.id === service.id ? { ...item, content: { ...item.content, matching } } : item,
  );
  return { ...best, snapshot: { ...target.snapshot, services }, accuracy: await merit(best) };
}
