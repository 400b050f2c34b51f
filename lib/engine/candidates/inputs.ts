import type { Message } from "@/lib/domain/conversation";
import type { InputKind } from "@/lib/domain/trace";
import { type Piece, splitIntoPieces } from "./pieces";

export interface Input {
  kind: InputKind;
  text: string;
  pieces: Piece[];
}

/** The combined input is the join of two messages: the end of the agent's and the start of the user's. */
const COMBINED_CHARACTERS = 300;

/** What a turn's triggers are scored against. The last message is the user's; inputs with no text are left out. */
export function gatherInputs(messages: readonly Message[], innerThought = ""): Input[] {
  const user = messages.at(-1)?.text.trim() ?? "";
  const before = messages.at(-2);
  const agent = before?.role === "assistant" ? before.text.trim() : "";
  const combined =
    agent && user && `${agent.slice(-COMBINED_CHARACTERS)} ${user.slice(0, COMBINED_CHARACTERS)}`;
  const inputs: Input[] = [
    { kind: "user", text: user, pieces: splitIntoPieces(user) },
    { kind: "agent", text: agent, pieces: splitIntoPieces(agent) },
    { kind: "combined", text: combined, pieces: combined ? [{ text: combined, kind: "whole" }] : [] },
    { kind: "thought", text: innerThought, pieces: splitIntoPieces(innerThought) },
  ];
  return inputs.filter(({ pieces }) => pieces.length > 0);
}

export function textsOf(inputs: readonly Input[]): string[] {
  return inputs.flatMap(({ pieces }) => pieces.map(({ text }) => text));
}
