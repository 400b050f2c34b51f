import { round } from "@/lib/domain/display";
import { rowsOf } from "@/lib/domain/matrix-rows";
import type { UserModel } from "@/lib/domain/persona";
import type { CandidatesStage } from "@/lib/domain/trace";
import type { Similarity } from "../ports";
import { textsIn } from "../values";
import { scaleScore } from "./model-scale";

const RECALL = { most: 3, from: 0.2 };

export type Memories = CandidatesStage["memories"];

/** Ranks the user model's memories by how near they are to what the user just said. */
export async function recallMemories(
  userModel: UserModel,
  { texts, scale }: { texts: readonly string[]; scale: number },
  similarity: Similarity,
): Promise<Memories> {
  const memories = [...new Set(textsIn(userModel.memories))];
  if (memories.length === 0) return [];
  const cosines = await similarity.spokenCosines(memories, texts);
  const best = rowsOf(cosines, memories.length).map((row) => row.reduce((a, b) => Math.max(a, b), 0));
  return memories
    .map((text, row) => ({ text, score: round(best[row] ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .map((memory, rank) => ({
      ...memory,
      recalled: rank < RECALL.most && memory.score >= scaleScore(RECALL.from, scale),
    }));
}

/** The user model as a chat model may see it. */
export function withRecalledOnly(userModel: UserModel, memories: Memories): UserModel {
  const { memories: _all, ...facts } = userModel;
  const recalled = memories.filter((memory) => memory.recalled).map(({ text }) => text);
  return recalled.length > 0 ? { ...facts, memories: recalled } : facts;
}

/** Those of the facts that the user model does not hold yet, each once. */
export function newFacts({ memories }: UserModel, facts: readonly string[]): string[] {
  if (facts.length === 0) return [];
  const known = new Set(textsIn(memories).map((text) => text.toLowerCase()));
  return [...new Set(facts)].filter((fact) => !known.has(fact.toLowerCase()));
}

/** The user model that an app sends once it has stored these facts. */
export function withFacts(userModel: UserModel, facts: readonly string[]): UserModel {
  const added = newFacts(userModel, facts);
  return added.length > 0
    ? { ...userModel, memories: [...textsIn(userModel.memories), ...added] }
    : userModel;
}
