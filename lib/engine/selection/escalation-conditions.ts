import type { Conduct } from "@/lib/domain/conduct";
import type { Continuity } from "@/lib/domain/continuity";
import type { ConditionVerdict } from "@/lib/domain/trace";
import type { Similarity } from "../ports";
import type { Member } from "../roster";
import type { WeighedTurn } from "./judgement";
import { matchExamples } from "./match-examples";
import type { Decision } from "./order";

/** An `escalate_when`. `member` is absent for the service's own, which is in play on every turn. */
export interface EscalationCondition {
  member: Member | undefined;
  conduct: Conduct;
}

/** What a chat model said of some conditions, by the conduct that holds each. */
export type ModelRulings = ReadonlyMap<Conduct, Pick<ConditionVerdict, "met" | "reason">>;

/**
 * The conditions of these behaviors, of those that the user is answering, and of the service. One that has called a
 * person is left out, unless it is a safeguard's: there a false alarm must not use up the call.
 */
export function conditionsWith(members: readonly Member[], turn: WeighedTurn): EscalationCondition[] {
  const { roster, carried } = turn;
  const escalated = stillEscalated(turn);
  return [...new Set([undefined, ...members, ...carried.answered])].flatMap((member) => {
    const { conduct } = (member ?? roster.service).content;
    const isSpent = !member?.ref.safeguard && escalated.includes(member?.id ?? null);
    return conduct.escalate_when === "" || isSpent ? [] : [{ member, conduct }];
  });
}

/** A behavior that has ended or faded and then starts again is a new case. The service's calls once a conversation. */
function stillEscalated({ carried }: WeighedTurn): (string | null)[] {
  const running = (id: string): boolean =>
    [...carried.activations.keys(), ...carried.answered].some((one) => one.id === id);
  return carried.before.escalated?.filter((id) => id === null || running(id)) ?? [];
}

/** Those that apply, and safeguards that an override shut out, which keep their escalations. */
export function membersInForce({ applied, shutOut }: Decision): Member[] {
  const kept = shutOut.filter(({ entry }) => entry.member.ref.safeguard);
  return [...applied, ...kept].map(({ entry }) => entry.member);
}

/** A chat model's ruling stands. A condition that it did not rule on is judged by its examples. */
export function judgeConditions(
  turn: WeighedTurn,
  { decision, rulings }: { decision: Decision; rulings?: ModelRulings },
  similarity: Similarity,
): Promise<ConditionVerdict[]> {
  return Promise.all(
    conditionsWith(membersInForce(decision), turn).map(async ({ member, conduct }) => {
      const ruling = rulings?.get(conduct) ?? (await matchExamples(conduct, member, turn, similarity));
      const calls = ruling.met && !stillEscalated(turn).includes(member?.id ?? null);
      return { behavior: member?.ref ?? null, condition: conduct.escalate_when, ...ruling, calls };
    }),
  );
}

/** A verdict takes the place of what was known of its condition. */
export function escalatedAfter(
  turn: WeighedTurn,
  verdicts: readonly ConditionVerdict[],
): Pick<Continuity, "escalated"> {
  const ownerOf = ({ behavior }: ConditionVerdict): string | null => behavior?.id ?? null;
  const unjudged = stillEscalated(turn).filter((id) => !verdicts.map(ownerOf).includes(id));
  const escalated = [...unjudged, ...verdicts.filter(({ met }) => met).map(ownerOf)];
  return escalated.length > 0 || turn.carried.before.escalated ? { escalated } : {};
}
