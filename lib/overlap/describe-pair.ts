import { type Behavior, isProtected } from "@/lib/domain/behavior";
import { pairFingerprint } from "@/lib/domain/pair-fingerprint";
import type { PairRule } from "@/lib/domain/pair-rule";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Item, Snapshot } from "@/lib/domain/snapshot";
import type { SetOverlap } from "@/lib/models/worker/set-overlap";
import { hundredths, type Overlap, type OverlapKind, type OverlapSide } from "./overlap";

const padded = new WeakMap<Behavior, string[]>();

/** Normalized once for each behavior, since a large service has thousands of pairs to class. */
function paddedTriggers(behavior: Behavior): string[] {
  const triggers =
    padded.get(behavior) ?? behavior.conversation_triggers.map((trigger) => ` ${normalizePhrase(trigger)} `);
  padded.set(behavior, triggers);
  return triggers;
}

function kindOf(a: Behavior, b: Behavior): OverlapKind {
  let kind: OverlapKind = "partial";
  for (const ours of paddedTriggers(a)) {
    for (const theirs of paddedTriggers(b)) {
      if (ours === theirs) return "identical";
      if (ours.length > theirs.length ? ours.includes(theirs) : theirs.includes(ours)) kind = "inside";
    }
  }
  return kind;
}

function sideOf({ id, content }: Item<Behavior>, nearest: number): OverlapSide {
  const trigger = content.conversation_triggers[nearest] ?? "";
  return { id, name: content.name, protected: isProtected(content), trigger };
}

export type RuleFinder = (a: string, b: string) => PairRule | undefined;

/** Finds the rule in force for two ids, in either order. */
export function ruleFinder({ pair_rules }: Snapshot): RuleFinder {
  const byWinner = new Map<string, Map<string, PairRule>>();
  for (const { content } of pair_rules.filter((rule) => !rule.content.is_archived)) {
    byWinner.set(content.winner, (byWinner.get(content.winner) ?? new Map()).set(content.loser, content));
  }
  return (a, b) => byWinner.get(a)?.get(b) ?? byWinner.get(b)?.get(a);
}

/** In `measured`, `row` is a position among `a`'s triggers and `column` among `b`'s. */
export function describePair(
  a: Item<Behavior>,
  b: Item<Behavior>,
  measured: SetOverlap,
  rule: PairRule | undefined,
): Overlap {
  const [winner, loser] = rule?.winner === a.id ? [a, b] : [b, a];
  const kind = kindOf(a.content, b.content);
  const ruleHolds =
    rule !== undefined && ["", pairFingerprint(winner.content, loser.content)].includes(rule.fingerprint);
  return {
    a: sideOf(a, measured.row),
    b: sideOf(b, measured.column),
    score: hundredths(measured.score),
    kind,
    similarity: hundredths(measured.similarity),
    winner: rule?.winner ?? null,
    settled: ruleHolds && kind !== "identical",
  };
}
