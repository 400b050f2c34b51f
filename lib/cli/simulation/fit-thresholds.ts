import { percent } from "@/lib/domain/display";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { calibrate, type Similarity, type Target } from "@/lib/engine";
import { withProgressBar } from "../progress-bar";
import { note } from "../terminal";

/** The target with fitted thresholds. They are reported, and written to no file. */
export async function fitThresholds(
  target: Target,
  cases: LabelledConversation[],
  similarity: Similarity,
): Promise<Target> {
  const { snapshot, threshold, switching, accuracy } = await withProgressBar("Calibrating", (bar) =>
    calibrate(target, cases, similarity, bar.update),
  );
  note(`Fitted threshold: ${threshold.toFixed(3)} (${percent(accuracy)} right on the calibration cases)`);
  if (switching) {
    note(
      `Staying on topic, until another behavior reaches ${switching.threshold} and leads by ${switching.margin}`,
    );
  }
  return { ...target, snapshot };
}
