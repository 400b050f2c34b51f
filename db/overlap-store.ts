import { type Behavior, rankClass } from "@/lib/domain/behavior";
import { contentHash } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import { pairFingerprint } from "@/lib/domain/pair-fingerprint";
import { describeCycle, isAbout, type PairRule, Precedence } from "@/lib/domain/pair-rule";
import type { Version } from "@/lib/domain/snapshot";
import { type Database, write } from "./database";
import { behaviorStore, pairRuleStore } from "./version-store";

export interface TriggerEdit {
  id: string;
  base_version: number;
  triggers: string[];
}

/** Replaces the triggers of all of the behaviors or of none, so that a moved trigger is never lost or doubled. */
export async function saveTriggers(
  database: Database,
  edits: readonly TriggerEdit[],
  signed: { author: string; note: string },
): Promise<Version<Behavior>[]> {
  return write(database, (transaction) =>
    edits.map(({ id, base_version, triggers }) => {
      const content = {
        ...behaviorStore.getWithin(transaction, id).content,
        conversation_triggers: triggers,
      };
      return behaviorStore.saveWithin(transaction, { id, content, baseVersion: base_version, ...signed });
    }),
  );
}

/** Takes the place of any rule about the same two, and settles the pair as its triggers stand. */
export async function recordWinner(
  database: Database,
  rule: Pick<PairRule, "winner" | "loser" | "reason">,
  author: string,
): Promise<Version<PairRule>> {
  return write(database, (transaction) => {
    const behavior = (id: string): Behavior => behaviorStore.getWithin(transaction, id).content;
    const [winner, loser] = [behavior(rule.winner), behavior(rule.loser)];
    if (rule.winner === rule.loser) throw new StudioError("invalid", "A behavior cannot win over itself.");
    if (rankClass(winner) > rankClass(loser)) {
      const kind = rankClass(loser) === 0 ? "a critical safeguard" : "a safeguard";
      throw new StudioError(
        "invalid",
        `No rule can put "${winner.name}" before "${loser.name}", which is ${kind}.`,
      );
    }

    const rules = pairRuleStore.listWithin(transaction);
    const earlier = rules.filter(({ content }) => isAbout(content, rule.winner, rule.loser));
    const precedence = new Precedence();
    for (const other of rules) {
      if (!other.content.is_archived && !earlier.includes(other)) precedence.add(other.content);
    }
    const cycle = precedence.add(rule)?.map((id) => behavior(id).name);
    if (cycle)
      throw new StudioError("invalid", `This ${describeCycle(cycle)}. Remove one of the other rules first.`);

    const replaced = earlier.find(({ content }) => !content.is_archived) ?? earlier[0];
    return pairRuleStore.saveWithin(transaction, {
      id: replaced?.id ?? contentHash([rule.winner, rule.loser].sort()).slice(0, 16),
      content: { ...rule, fingerprint: pairFingerprint(winner, loser) },
      baseVersion: replaced?.version ?? 0,
      author,
    });
  });
}

/** Archives the rule about the two, if there is one. */
export async function forgetWinner(database: Database, a: string, b: string, author: string): Promise<void> {
  await write(database, (transaction) => {
    for (const { id, version, content } of pairRuleStore.listWithin(transaction)) {
      if (!isAbout(content, a, b)) continue;
      const archived = { ...content, is_archived: true };
      pairRuleStore.saveWithin(transaction, { id, content: archived, baseVersion: version, author });
    }
  });
}
