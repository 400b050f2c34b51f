import type { z } from "zod";

/** Phrases in groups, one group for each behavior. Reuse the same array: indexes are cached by its identity. */
export type PhraseGroups = readonly (readonly string[])[];

/** Each array has one row for each text and one column for each group. */
export interface GroupScores {
  coverage: Float32Array;
  /** The position, within the group, of the phrase nearest to the text, and its cosine. */
  nearest: Uint16Array;
  similarity: Float32Array;
}

/** The phrases nearest to a text, from among some groups. */
export interface Side {
  phrases: PhraseGroups;
  groups: readonly number[];
  nearest: number;
  /** The higher, the less one of its phrases is believed. */
  ridge: number;
  /** One of its phrases is ignored if it has this cosine to one of the first side's. */
  yieldsFrom?: number;
}

/** Asks how a text divides among the phrases of some sides. */
export interface Weighing {
  text: string;
  sides: readonly Side[];
  /** How fast likeness falls with distance. */
  sharpness: number;
  /** From 0 to 1: how much shared words and letters count beside meaning. */
  wording: number;
  /** From 0 to 1: how much of meaning is being about the same shipped topics. Only the default embedder has them. */
  topic: number;
  /** See `modelScale`. */
  scale: number;
}

/** One phrase's part in a text. The parts add up to about 1 for a text that resembles some of the phrases. */
export interface Weight {
  side: number;
  group: number;
  position: number;
  weight: number;
}

/** All work on vectors. It runs off the caller's thread, and the engine never sees a vector. */
export interface Similarity {
  readonly modelId: string;
  /** See `withoutEmbedder`. */
  readonly isDown?: true;
  scoreGroups(groups: PhraseGroups, texts: readonly string[]): Promise<GroupScores>;
  /** For each phrase, in order, its coverage by the other phrases of its group. */
  leaveOneOut(groups: PhraseGroups): Promise<Float32Array>;
  /** One row for each text, one column for each phrase. Only the phrases' vectors are ever kept on disk. */
  cosines(texts: readonly string[], phrases: readonly string[]): Promise<Float32Array>;
  /** As `cosines`, for two lists of what users said, of which nothing is kept on disk. */
  spokenCosines(texts: readonly string[], others: readonly string[]): Promise<Float32Array>;
  /** For each weighing, the weights that matter, greatest first. */
  weigh(weighings: readonly Weighing[]): Promise<Weight[][]>;
  /** Does ahead what weighing against these phrases would do on first use, and what it would for this text. */
  prepare(groups: PhraseGroups, text?: string): Promise<void>;
  /** Embeds texts that are about to be scored, which is quicker in bulk. */
  embedAhead(texts: readonly string[]): Promise<void>;
  /** As `embedAhead`, for what authors wrote or we ship, whose vectors are kept on disk. */
  embedPhrases(phrases: readonly string[]): Promise<void>;
}

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ChatRequest {
  /** At most one system message, and it comes first. */
  messages: ChatMessage[];
  signal?: AbortSignal;
}

export interface JsonRequest<Answer> extends ChatRequest {
  schema: z.ZodType<Answer>;
  schemaName: string;
  /** Enough for the answer itself. The adapter adds room for reasoning. */
  maxTokens: number;
}

/** The tools of one reply. The adapter hands each result back to the model, for a bounded number of rounds. */
export interface Toolbox {
  offered: readonly { name: string; description: string }[];
  /** Gets every call that the model makes, even of a tool that was not offered. */
  run(call: { name: string; arguments: string }): string;
  /** The server does not take tools, and the reply goes on without them. */
  onUnsupported(): void;
}

export interface ReplyRequest extends ChatRequest {
  toolbox?: Toolbox;
  /** No tool runs before this resolves. */
  judged?: Promise<void>;
  /** Another model of the same server. */
  model?: string;
  temperature?: number;
}

export interface ReplyDelta {
  channel: "text" | "reasoning";
  text: string;
  /** All the text so far has turned out to be reasoning. This delta repeats it, and the text starts again. */
  retracts?: boolean;
}

/** Both methods throw `ModelError` when the model fails, and the signal's reason when the caller aborts. */
export interface ChatModel {
  readonly name: string;
  /** Resolves only with an answer that fits the schema. */
  answerJson<Answer>(request: JsonRequest<Answer>): Promise<Answer>;
  streamReply(request: ReplyRequest): AsyncIterable<ReplyDelta>;
}
