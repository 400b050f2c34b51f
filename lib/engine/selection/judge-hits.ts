import { isOverride } from "@/lib/domain/behavior";
import type { Hit, Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { Judgement, Situation } from "./judgement";
import { vetoOnHit } from "./veto";

/** Only the user's words, or the caller's signals, start an override. */
function canStart({ target }: Hit, { member }: PoolEntry): boolean {
  return target !== "agent_reply" || !isOverride(member.content);
}

/** A guaranteed keyword is decided here, before any selector, and nothing vetoes it. */
export function judgeGuaranteed(entry: PoolEntry): Judgement | undefined {
  const hit = entry.hits.find((one) => one.kind === "keyword" && one.guaranteed && canStart(one, entry));
  return hit && { entry, applies: true, reason: { code: "hit", hit } };
}

/** Undefined for a candidate that has neither a hit nor conditions alone, and so is left to its score. */
export function judgeHits(entry: PoolEntry, { measured }: Situation): Judgement | undefined {
  if (entry.admittedBy === "conditions") return { entry, applies: true, reason: { code: "conditions_hold" } };
  const judgements = entry.hits.map((hit): Judgement => {
    const { score, threshold } = entry;
    const veto: Reason | undefined = canStart(hit, entry)
      ? vetoOnHit(hit, entry.member, measured)
      : { code: "agent_words_only", score, threshold };
    return { entry, applies: !veto, reason: veto ?? { code: "hit", hit } };
  });
  return judgeGuaranteed(entry) ?? judgements.find(({ applies }) => applies) ?? judgements[0];
}
