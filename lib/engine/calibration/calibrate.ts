import { StudioError } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Matching } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Similarity } from "../ports";
import { type Roster, rosterFor, type Target } from "../roster";
import { type MeasuredTurn, measureTurns, replay } from "./replay";

export interface Calibration {
  /** The snapshot with the fitted values in the service's matching settings. */
  snapshot: Snapshot;
  threshold: number;
  /** On the cases it was fitted to, so a little flattering. */
  accuracy: number;
}

function accuracyAt(threshold: number, roster: Roster, turns: readonly MeasuredTurn[]): number {
  const applied = replay({ ...roster, thresholds: { ...roster.thresholds, threshold } }, turns);
  const marks = turns.flatMap(({ turn: { behavior } }, position) =>
    typeof behavior === "string" ? [behavior === (applied[position]?.[0]?.ref.name ?? "")] : [],
  );
  return marks.filter(Boolean).length / marks.length;
}

/** A coarse pass, then a fine one around its best. A tie goes to the value nearest the one in use. */
function bestValue(current: number, merit: (value: number) => number): number {
  const bestOf = (values: number[]): number =>
    values
      .map((value) => Math.round(value * 1000) / 1000)
      .filter((value) => value > 0 && value < 1)
      .map((value) => ({ value, merit: merit(value) }))
      .sort((a, b) => b.merit - a.merit || Math.abs(a.value - current) - Math.abs(b.value - current))[0]
      ?.value ?? current;
  const coarse = bestOf([current, ...Array.from({ length: 19 }, (_, step) => 0.05 * (step + 1))]);
  return bestOf(Array.from({ length: 9 }, (_, step) => coarse + 0.01 * (step - 4)));
}

/** Fits the service's threshold to labelled cases. Safeguards keep theirs: accuracy is no reason to miss a crisis. */
export async function calibrate(
  target: Target,
  conversations: readonly LabelledConversation[],
  similarity: Similarity,
  onProgress?: (done: number, total: number) => void,
): Promise<Calibration> {
  const roster = await rosterFor(target, similarity);
  const turns = await measureTurns(roster, conversations, similarity, onProgress);
  if (!turns.some(({ turn }) => typeof turn.behavior === "string")) {
    throw new StudioError("invalid", 'No case has a "behavior" label, so there is nothing to fit.');
  }
  const threshold = bestValue(roster.thresholds.threshold, (value) => accuracyAt(value, roster, turns));

  const { service, thresholds, modelId } = roster;
  const matching: Matching = {
    ...service.content.matching,
    ...thresholds,
    threshold,
    threshold_model: modelId,
  };
  const services = target.snapshot.services.map((item) =>
    item.id === service.id ? { ...item, content: { ...item.content, matching } } : item,
  );
  return {
    snapshot: { ...target.snapshot, services },
    threshold,
    accuracy: accuracyAt(threshold, roster, turns),
  };
}
