import { hasTriggers } from "@/lib/domain/behavior";
import type { Candidate } from "@/lib/domain/trace";
import type { Member } from "../roster";
import { type Scene, type Standing, standingOf } from "./standing";
import { limitsFor } from "./thresholds";

export interface PoolEntry extends Standing {
  admittedBy: Candidate["admitted_by"];
}

/** The way in that a behavior has, bars aside. */
export function admission(standing: Standing, hasPlace: boolean): PoolEntry["admittedBy"] | undefined {
  const { member, score, floor, hits, activation, recalled } = standing;
  const overFloor = score > 0 && score >= floor;
  if (activation?.held) return "held";
  if (hits.length > 0) return hits.some(({ kind }) => kind === "keyword") ? "keyword" : "targeted";
  if (!hasTriggers(member.content)) return "conditions";
  if (overFloor && member.ref.safeguard) return "safeguard_floor";
  if (overFloor && hasPlace) return "rank";
  return activation || recalled ? "carried_over" : undefined;
}

/** Those that could enter the pool with no place left in it. */
export function needingNoPlace({ roster, hits, carried }: Scene): Set<Member> {
  return new Set([...roster.placeless, ...hits.keys(), ...carried.activations.keys()]);
}

/**
 * The best few over the floor. Beside them, and not counted against them: safeguards over their own floor,
 * keyword and targeted hits, behaviors that have only conditions, and all that is carried over.
 */
export function formPool(scene: Scene): PoolEntry[] {
  const { roster, measured } = scene;
  let places = roster.service.content.matching.pool_size;
  const placeless = needingNoPlace(scene);
  const pool: PoolEntry[] = [];
  for (const member of measured.ranking) {
    const mayRank =
      places > 0 &&
      measured.score(member) >= limitsFor(member.content, roster.thresholds, roster.modelId).floor;
    if (!mayRank && !placeless.has(member)) continue;
    const standing = standingOf(member, scene);
    const admittedBy = standing.bar ? undefined : admission(standing, places > 0);
    if (admittedBy) pool.push({ ...standing, admittedBy });
    if (admittedBy === "rank" && !standing.activation) places--;
  }
  return pool;
}
