import type { Behavior } from "./behavior";
import { contentHash } from "./content-hash";
import type { PairRule } from "./pair-rule";
import { normalizePhrase } from "./phrase";
import type { Item, Snapshot } from "./snapshot";

/** Changes with either side's triggers, but not with their order, case or punctuation. */
export function pairFingerprint(winner: Behavior, loser: Behavior): string {
  const sides = [winner, loser].map((side) => side.conversation_triggers.map(normalizePhrase).sort());
  return contentHash(sides).slice(0, 16);
}

/** The snapshot's rules, with those that have no fingerprint tied to the triggers as they stand. */
export function fingerprintedRules({ behaviors, pair_rules }: Snapshot): Item<PairRule>[] {
  const byId = new Map(behaviors.map(({ id, content }) => [id, content]));
  return pair_rules.map((rule) => {
    const [winner, loser] = [byId.get(rule.content.winner), byId.get(rule.content.loser)];
    if (rule.content.fingerprint || !winner || !loser) return rule;
    return { ...rule, content: { ...rule.content, fingerprint: pairFingerprint(winner, loser) } };
  });
}
