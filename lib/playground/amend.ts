import type { Amendment, Conversation } from "@/db/conversation-store";

/** `known` is absent before the first turn. A script only ever loses turns, from its front. */
export function amend(
  known: Pick<Conversation, "turns" | "script"> | undefined,
  { script_left, turns: written, ...row }: Amendment,
): Conversation {
  const turns = [...(known?.turns ?? [])];
  for (const turn of written) turns[turn.number - 1] = turn;
  return { ...row, turns, script: script_left === 0 ? [] : (known?.script.slice(-script_left) ?? []) };
}
