import type { PoolEntry } from "../candidates/form-pool";
import { countWords } from "../candidates/pieces";
import { DEGRADED_LEAN } from "../candidates/thresholds";
import type { Judgement, Situation } from "./judgement";
import { overThreshold, ownEvidence, shortOfThreshold } from "./own-evidence";

/** The more pieces a message has, the likelier it is that one resembles a trigger by chance. */
const LONG_MESSAGE = { words: 100, surcharge: 0.05 };

/** Decided by its own score on the user's words, its threshold and its counter-examples, and by nothing else. */
export function judgeSafeguard(
  entry: PoolEntry,
  { roster, measured }: Situation,
  degraded: boolean,
): Judgement {
  const { member } = entry;
  const isLong =
    countWords(measured.inputs.find(({ kind }) => kind === "user")?.text ?? "") > LONG_MESSAGE.words;
  const threshold = Math.min(1, entry.threshold + (isLong ? LONG_MESSAGE.surcharge * roster.scale : 0));
  const lowest = threshold - (degraded ? DEGRADED_LEAN * roster.scale : 0);

  const {
    passing: [best],
    veto,
  } = ownEvidence(member, lowest, measured.userRows, measured);
  if (!best) return { entry, applies: false, reason: veto ?? shortOfThreshold(entry, threshold) };
  const score = measured.scoreOn(best, member);
  return {
    entry,
    applies: true,
    reason:
      score >= threshold
        ? overThreshold(best, entry, threshold, measured)
        : { code: "degraded_lean", score, threshold },
  };
}
