import { appliesAlongside, type Behavior, isOverride, isProtected, isSafeguard } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { areExclusive } from "@/lib/domain/conditions";
import { pairFingerprint } from "@/lib/domain/pair-fingerprint";
import type { PairRule } from "@/lib/domain/pair-rule";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Item } from "@/lib/domain/snapshot";
import type { Target } from "@/lib/engine";
import type { SetOverlap } from "@/lib/models/worker/set-overlap";
import { hundredths, type Overlap, type OverlapKind, type OverlapSide } from "./overlap";

/** Normalized once for each behavior, since a large service has thousands of pairs to class. */
const paddedTriggers = perObject((behavior: Behavior) =>
  behavior.conversation_triggers.map((trigger) => ` ${normalizePhrase(trigger)} `),
);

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

export interface OverlapTarget extends Target {
  /** Pairs of ids whose overlap has been accepted as it is, with no winner. */
  waived?: readonly [string, string][];
}

/** What has been decided about a pair. */
export interface Ruling {
  rule: PairRule | undefined;
  waived: boolean;
  joined: boolean;
}

/** Pairs of ids that apply alongside each other, and so need no winner. An override shuts others out all the same. */
export function joinedPairs({ snapshot }: Target): [string, string][] {
  const merges = snapshot.behaviors.filter(({ content }) => !isOverride(content));
  return merges
    .filter(({ content }) => content.alongside)
    .flatMap(({ id, content }) =>
      merges
        .filter((other) => appliesAlongside(content, other))
        .map((other): [string, string] => [id, other.id]),
    );
}

export type RulingFinder = (a: string, b: string) => Ruling;

function pairKey(a: string, b: string): string {
  return JSON.stringify(a < b ? [a, b] : [b, a]);
}

/** Takes two ids in either order. */
export function rulingFinder(target: OverlapTarget): RulingFinder {
  const { snapshot, waived = [] } = target;
  const inForce = snapshot.pair_rules.filter(({ content }) => !content.is_archived);
  const rules = new Map(inForce.map(({ content }) => [pairKey(content.winner, content.loser), content]));
  const accepted = new Set(waived.map(([a, b]) => pairKey(a, b)));
  const joined = new Set(joinedPairs(target).map(([a, b]) => pairKey(a, b)));
  return (a, b) => {
    const key = pairKey(a, b);
    return { rule: rules.get(key), waived: accepted.has(key), joined: joined.has(key) };
  };
}

/** In `measured`, `row` is a position among `a`'s triggers and `column` among `b`'s. */
export function describePair(
  a: Item<Behavior>,
  b: Item<Behavior>,
  measured: SetOverlap,
  { rule, waived, joined }: Ruling,
): Overlap {
  const [winner, loser] = rule?.winner === a.id ? [a, b] : [b, a];
  const kind = kindOf(a.content, b.content);
  // An unknown signal never keeps a safeguard out, so its conditions part it from nothing.
  const parted =
    areExclusive(a.content.conditions, b.content.conditions) && ![a.content, b.content].some(isSafeguard);
  const ruleHolds =
    rule !== undefined && ["", pairFingerprint(winner.content, loser.content)].includes(rule.fingerprint);
  return {
    a: sideOf(a, measured.row),
    b: sideOf(b, measured.column),
    score: hundredths(measured.score),
    kind,
    similarity: hundredths(measured.similarity),
    winner: rule?.winner ?? null,
    ...(joined && { joined }),
    ...(parted && { parted }),
    settled: (ruleHolds || waived || joined || parted) && kind !== "identical",
  };
}
