import { isOverride } from "@/lib/domain/behavior";
import type { Judgement, Situation } from "./judgement";

const SURE = { match: 0.7, overThreshold: 0.05, share: 0.7 };

/** One merge is the clear match, and no safeguard is even a candidate. A chat model would seldom disagree. */
export function isSure(local: readonly Judgement[], { pool, roster }: Situation): boolean {
  const [only, ...others] = local.filter(
    ({ applies, reason }) => applies && reason.code !== "conditions_hold",
  );
  if (!only || others.length > 0 || only.reason.code !== "over_threshold") return false;
  if (pool.some(({ member, activation }) => member.ref.safeguard || activation?.held)) return false;
  const { score, threshold, rivalry } = only.reason;
  const needed = Math.max(1 - (1 - SURE.match) * roster.scale, threshold + SURE.overThreshold * roster.scale);
  return !isOverride(only.entry.member.content) && score >= needed && (rivalry?.share ?? 1) >= SURE.share;
}
