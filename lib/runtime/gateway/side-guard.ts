import { z } from "zod";
import { holdsPhrase, ReplyGuard } from "@/lib/engine/light";
import type { Said } from "@/lib/models/chat/said";

const PROSE = ["reasoning_content", "reasoning", "refusal"];
/** OpenRouter's and LiteLLM's copies of the reasoning. They are signed, so they cannot be edited. */
const BLOCKS = ["reasoning_details", "thinking_blocks"];

const words = z.string().catch("");
const blockSchema = z.object({ text: words, summary: words, thinking: words });
const audioSchema = z.looseObject({ transcript: words, data: words });
type Audio = z.infer<typeof audioSchema>;

function wordsIn(block: unknown): string {
  return Object.values(blockSchema.safeParse(block).data ?? {}).join("");
}

function joinAudio(pieces: readonly Audio[]): Audio {
  return {
    ...Object.assign({}, ...pieces),
    transcript: pieces.map(({ transcript }) => transcript).join(""),
    data: Buffer.concat(pieces.map(({ data }) => Buffer.from(data, "base64"))).toString("base64"),
  };
}

/**
 * Keeps forbidden content out of what an app may show or play beside one choice's content. Prose loses its sentences.
 * What cannot be cut is held until it is whole, and then passes or is dropped.
 */
export class SideGuard {
  private readonly prose: Map<string, ReplyGuard>;
  private readonly blocks = new Map<string, unknown[]>(BLOCKS.map((field) => [field, []]));
  private readonly audio: Audio[] = [];
  private written = "";

  constructor(private readonly forbidden: string[]) {
    const checks = { required_wording: [], forbidden_content: forbidden };
    this.prose = new Map(PROSE.map((field) => [field, new ReplyGuard(checks)]));
  }

  /** The transcript of audio that is dropped becomes `content`, which is the caller's to guard. */
  pass(said: Said & { content: string }, isLast: boolean): Said & { content: string } {
    if (this.forbidden.length === 0) return said;
    const left = { ...said };
    for (const [field, guard] of this.prose) {
      const given = words.parse(said[field]);
      // The last of the reasoning goes ahead of the reply.
      const text = guard.push(given) + (isLast || said.content ? guard.end() : "");
      if (given || text) left[field] = text;
    }
    for (const [field, held] of this.blocks) {
      held.push(...[said[field] ?? []].flat());
      const whole = isLast ? held.splice(0) : [];
      left[field] = whole.length > 0 && this.isClean(whole.map(wordsIn).join("")) ? whole : undefined;
    }
    this.written += said.content;
    if (said.audio) {
      this.audio.push(audioSchema.catch({ transcript: "", data: "" }).parse(said.audio));
      left.audio = undefined;
    }
    if (isLast && this.audio.length > 0) {
      const audio = joinAudio(this.audio.splice(0));
      if (this.isClean(audio.transcript || this.written)) left.audio = audio;
      else if (this.written === "") left.content = audio.transcript;
    }
    return left;
  }

  private isClean(text: string): boolean {
    return !this.forbidden.some((phrase) => holdsPhrase(text, phrase));
  }
}
