import { shorten } from "@/lib/domain/display";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Matching } from "@/lib/domain/service";
import {
  type MeasuredTurn,
  matchingFor,
  measureTurns,
  type Roster,
  rosterFor,
  type Similarity,
  type Target,
} from "@/lib/engine";
import type { Outcome } from "./outcomes";

export interface Run {
  cases: readonly LabelledConversation[];
  similarity: Similarity;
  /** Called after every turn that is measured. It throws to stop the work. */
  onTurn: (done: number, total: number) => void;
}

/** The service's settings, without those made for another embedding model. What is automatic stays so. */
export function ownMatching({ service, modelId }: Roster): Matching {
  return matchingFor(service.content.matching, modelId);
}

export function withMatching<Given extends Target>(target: Given, matching: Matching): Given {
  const services = target.snapshot.services.map((item) =>
    item.id === target.serviceId ? { ...item, content: { ...item.content, matching } } : item,
  );
  return { ...target, snapshot: { ...target.snapshot, services } };
}

export function outcomesOf(roster: Roster, turns: readonly MeasuredTurn[]): Outcome[] {
  return turns.flatMap(({ turn: { text, behavior }, applied }) => {
    if (typeof behavior !== "string") return [];
    const expected = roster.members.find(({ ref }) => ref.name === behavior)?.ref ?? null;
    return [{ text: shorten(text), expected, applied: applied.map(({ ref }) => ref) }];
  });
}

export async function play(target: Target, { cases, similarity, onTurn }: Run): Promise<Outcome[]> {
  const roster = await rosterFor(target, similarity);
  return outcomesOf(roster, await measureTurns(roster, cases, similarity, onTurn));
}
