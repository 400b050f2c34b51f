import { type Behavior, rankClass } from "@/lib/domain/behavior";

/** An override leads the prompt, but where two behaviors disagree, a safeguard that ranks above it decides. */
export function byRank(a: Behavior, b: Behavior): number {
  return rankClass(a) - rankClass(b);
}
