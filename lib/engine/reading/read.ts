import type { Message } from "@/lib/domain/conversation";
import type { InputKind } from "@/lib/domain/trace";
import { fold } from "./fold";
import { uncoveredLanguage } from "./language";
import { type Piece, splitIntoPieces } from "./pieces";
import { separateVoices } from "./quoted";
import { repaired, repairsFor, type Vocabulary } from "./spelling";

/** One spelling of one piece: a text to embed. */
export interface Row {
  text: string;
  input: InputKind;
  /** Shared by all its spellings, so that they never count as two needs. */
  piece: Piece;
  position: number;
}

export interface ReadTurn {
  inputs: { kind: InputKind; text: string; pieces: number }[];
  rows: Row[];
  /** The user's own words, as typed and then as repaired. */
  said: string[];
  quoted: string;
  repairs: ReadonlyMap<string, string>;
  uncoveredLanguage: string | null;
}

export interface Reader {
  modelId: string;
  /** The safeguards' words, then the whole service's, so that no other behavior can repair a danger away. */
  vocabularies: readonly Vocabulary[];
}

/** The combined input is the join of two messages: the end of the agent's and the start of the user's. */
const COMBINED_CHARACTERS = 300;
const MESSAGES_ECHOED = 6;

/** What a turn's triggers are scored against. The last message is the user's. */
export function read(messages: readonly Message[], reader: Reader, innerThought = ""): ReadTurn {
  const agentSaid = messages.slice(-MESSAGES_ECHOED).filter(({ role }) => role === "assistant");
  const { own, quoted } = separateVoices(
    fold(messages.at(-1)?.text ?? ""),
    agentSaid.map(({ text }) => fold(text)),
  );
  const before = messages.at(-2);
  const agent = before?.role === "assistant" ? fold(before.text) : "";
  const combined =
    agent && own && `${agent.slice(-COMBINED_CHARACTERS)} ${own.slice(0, COMBINED_CHARACTERS)}`;
  const texts: [InputKind, string][] = [
    ["user", own],
    ["quoted", quoted],
    ["agent", agent],
    ["combined", combined],
    ["thought", fold(innerThought)],
  ];
  const inputs = texts
    .filter(([, text]) => text !== "")
    .map(([kind, text]) => ({
      kind,
      text,
      pieces:
        kind === "combined" ? [{ text, kind: "whole" as const, sentence: text }] : splitIntoPieces(text),
    }));

  const repairSets = reader.vocabularies.map((vocabulary) => repairsFor(own, vocabulary));
  const spellingsOf = (text: string): string[] => [
    ...new Set([text, ...repairSets.map((repairs) => repaired(text, repairs))]),
  ];
  const rows = inputs.flatMap(({ kind: input, pieces }) =>
    pieces.flatMap((piece) =>
      (input === "user" ? spellingsOf(piece.text) : [piece.text]).map((text) => ({ text, input, piece })),
    ),
  );
  const repairs = new Map(repairSets.toReversed().flatMap((set) => [...set]));
  return {
    inputs: inputs.map(({ kind, text, pieces }) => ({ kind, text, pieces: pieces.length })),
    rows: rows.map((row, position) => ({ ...row, position })),
    said: spellingsOf(own),
    quoted,
    repairs,
    uncoveredLanguage: uncoveredLanguage(own, repaired(own, repairs), reader.modelId),
  };
}

export function textsToEmbed(messages: readonly Message[], reader: Reader): string[] {
  return read(messages, reader).rows.map(({ text }) => text);
}
