import { MOST_DILUTION } from "@/lib/models/worker/set-overlap";

/** `identical`: a trigger is on both. `inside`: one's trigger stands, word for word, inside the other's. */
export type OverlapKind = "identical" | "inside" | "partial";

export type Side = "a" | "b";

export const OTHER_SIDE = { a: "b", b: "a" } as const;

export interface OverlapSide {
  id: string;
  name: string;
  protected: boolean;
  /** Its trigger that is nearest to the other side's. */
  trigger: string;
}

export interface Overlap {
  a: OverlapSide;
  b: OverlapSide;
  /** From 0 to 1, in hundredths. */
  score: number;
  kind: OverlapKind;
  /** The cosine of the two sides' `trigger`. */
  similarity: number;
  /** The id of the behavior that a pair rule puts first. */
  winner: string | null;
  /** One applies alongside the other. */
  joined?: true;
  /** Their conditions never hold together. */
  parted?: true;
  /** They are joined or parted, or a rule or a waiver is recorded and no trigger has changed since. Nothing settles an identical trigger. */
  settled: boolean;
}

export function hundredths(score: number): number {
  return Math.round(100 * score) / 100;
}

export function involvesProtected({ a, b }: Overlap): boolean {
  return a.protected || b.protected;
}

export function statusOf({ settled, winner, kind }: Overlap): "settled" | "reopened" | "open" {
  if (settled) return "settled";
  return winner === null || kind === "identical" ? "open" : "reopened";
}

/** Under this, most pairs of unrelated behaviors would be listed. */
export const LOWEST_THRESHOLD = 0.3;

/** The cosine at which two triggers are enough, on their own, to bring their behaviors to the threshold. */
export function closeCosine(threshold: number): number {
  return Math.min(1, hundredths(threshold + MOST_DILUTION));
}

export function nameMatches(name: string, search: string): boolean {
  return name.toLowerCase().includes(search.trim().toLowerCase());
}
