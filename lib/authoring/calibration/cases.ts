import { z } from "zod";
import { messageSchema } from "@/lib/domain/conversation";
import { text } from "@/lib/domain/fields";
import {
  type LabelledConversation,
  type LabelledTurn,
  userTurnsOf,
  withLabelsOf,
} from "@/lib/domain/labelled-conversation";
import { LIMITS } from "@/lib/domain/limits";
import { userModelSchema } from "@/lib/domain/persona";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Member } from "@/lib/engine";

export const CASES = {
  fewest: 12,
  most: 5_000,
  forOwnThreshold: 3,
  forServiceThreshold: 20,
  /** A few cases that all score high are no proof that a safeguard's real ones will. */
  toRaiseSafeguard: 20,
  /** Only cases that expect nothing show what a lower threshold costs. */
  toFallBelowAutomatic: 5,
};

const turnSchema = messageSchema.extend({ behavior: text(LIMITS.name).nullish() });

export const casesSchema = z
  .array(
    z.object({
      id: text(LIMITS.name),
      user_model: userModelSchema.optional(),
      turns: z.array(turnSchema).max(LIMITS.messagesPerConversation),
    }),
  )
  .refine(
    (cases) => userTurnsOf(cases).length <= CASES.most,
    `hold more than ${CASES.most.toLocaleString("en")} messages. Use a sample of them`,
  );

/** The label of each user turn that has one. */
export function labelsOf(conversations: readonly LabelledConversation[]): string[] {
  return userTurnsOf(conversations).flatMap(({ behavior }) => behavior ?? []);
}

export interface LeftOut {
  /** Cases that repeat a trigger, a counter-example or another case, and so prove little. */
  repeats: number;
  /** Cases labelled with a name that no behavior of the service has. */
  unknown: number;
  unknown_labels: string[];
}

/** Takes the label off each case that cannot count. In a longer conversation it still serves as history. */
export function usableCases(
  given: readonly LabelledConversation[],
  members: readonly Member[],
): { cases: LabelledConversation[]; leftOut: LeftOut } {
  const names = new Set(["", ...members.map(({ ref }) => ref.name)]);
  const phrases = members.flatMap(({ content }) => [content.conversation_triggers, content.counter_examples]);
  const seen = new Set(phrases.flat().map(normalizePhrase));
  const unknown: string[] = [];
  let repeats = 0;

  function checked(turn: LabelledTurn, isAlone: boolean): LabelledTurn {
    if (turn.role !== "user" || typeof turn.behavior !== "string") return turn;
    const phrase = normalizePhrase(turn.text);
    if (!names.has(turn.behavior)) unknown.push(turn.behavior);
    else if (isAlone && seen.has(phrase)) repeats++;
    else {
      if (isAlone) seen.add(phrase);
      return turn;
    }
    return { ...turn, behavior: null };
  }

  const cases = withLabelsOf([...names], given)
    .map(({ turns, ...rest }) => ({ ...rest, turns: turns.map((turn) => checked(turn, turns.length === 1)) }))
    .filter((conversation) => labelsOf([conversation]).length > 0);
  return { cases, leftOut: { repeats, unknown: unknown.length, unknown_labels: [...new Set(unknown)] } };
}

/** Deals whole conversations into parts, so that each label is spread evenly among them. */
export function dealInto(parts: number, cases: readonly LabelledConversation[]): LabelledConversation[][] {
  const byLabel = cases
    .map((conversation) => ({ conversation, label: labelsOf([conversation])[0] ?? "" }))
    .sort((a, b) => a.label.localeCompare(b.label, "en"))
    .map(({ conversation }) => conversation);
  return Array.from({ length: parts }, (_, part) => byLabel.filter((_, place) => place % parts === part));
}
