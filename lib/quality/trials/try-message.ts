import type { Trace } from "@/lib/domain/trace";
import { rosterFor, runTurn, type Similarity, type Target, textsToEmbed } from "@/lib/engine";
import type { DraftTarget } from "./draft-target";
import { type MessageTrial, type Trial, trialOf } from "./trial";

export interface TrialDependencies {
  similarity: Similarity;
  signal?: AbortSignal;
}

/** Runs one message as the first turn of a conversation, under the local selector. `explain` holds the ids to account for. */
export function traceMessage(
  { snapshot, serviceId }: Target,
  text: string,
  explain: readonly string[],
  dependencies: TrialDependencies,
): Promise<Trace> {
  return runTurn(
    { snapshot, serviceId, messages: [{ role: "user", text }], explain },
    { ...dependencies, now: () => performance.now() },
  );
}

export async function tryMessage(
  target: DraftTarget,
  text: string,
  dependencies: TrialDependencies,
): Promise<Trial> {
  const { id } = target.draft;
  return trialOf(await traceMessage(target, text, [id], dependencies), id);
}

export async function tryMessages(
  target: DraftTarget,
  messages: readonly string[],
  dependencies: TrialDependencies,
): Promise<MessageTrial[]> {
  const roster = await rosterFor(target, dependencies.similarity);
  await dependencies.similarity.embedAhead(
    messages.flatMap((text) => textsToEmbed([{ role: "user", text }], roster)),
  );
  const trials: MessageTrial[] = [];
  for (const message of messages) {
    trials.push({ message, ...(await tryMessage(target, message, dependencies)) });
  }
  return trials;
}
