/** One user can make a model write `</think>`, and must not thereby end streaming for all the others for good. */
const REPLIES_TO_FORGET = 20;

// A wrong suspicion costs one reply that arrives whole, so these lists are wide.
/** Families with a chat template that ends in `<think>`. vLLM and SGLang pass the rest on unless given a parser. */
const THINKERS = /think|reason|\br1\b|deepseek|qw[eq]|glm|minimax|kimi|nemotron|exaone|olmo|\bstep/i;
/**
 * A model can be served under any name, so the servers that pass a template's output on are known by their own marks:
 * the hexadecimal ids of vLLM, SGLang and other Python servers, and the build number of llama.cpp.
 */
const RAW_SERVERS = { id: /[\da-f-]{16}$/, fingerprint: /^b\d+-/ };
const OPENERS = (
  "okay|ok,|alright|all right|hmm|so,|so |well,|wait|got it|first,|let me|let's|we are|we need|we have|" +
  "i need|i should|i must|the user|user |the question|thinking|here's a think|to solve|to answer|analyz|" +
  "嗯|好的，用户|好，|好吧|首先，用户|我需要|我们需要|用户问|用户说|用户想|用户提|用户询"
).split("|");
const MARKUP = ["1. ", "**"];

function startOf(written: string): string {
  return written.trimStart().slice(0, 40).toLowerCase().replaceAll("’", "'");
}

/** Whether reasoning could begin so, as it could in any script but Latin. Undefined until there is enough to tell. */
export function opensLikeReasoning(written: string): boolean | undefined {
  const [start, openers] = [startOf(written), [...OPENERS, ...MARKUP]];
  if (/^(?!\p{sc=Latin})\p{L}/u.test(start) || openers.some((opener) => start.startsWith(opener)))
    return true;
  return openers.some((opener) => opener.startsWith(start)) ? undefined : false;
}

/** Goes by the name that the model was asked under, and by a chunk of its reply. */
export function mayOmitOpeningTag(name: string | null, chunk: Record<string, unknown> = {}): boolean {
  return (
    THINKERS.test(`${name} ${chunk.model}`) ||
    RAW_SERVERS.id.test(`${chunk.id}`) ||
    RAW_SERVERS.fingerprint.test(`${chunk.system_fingerprint}`)
  );
}

/** Reasoning speaks of the user. So can a reply, which a mistake here would lose, so the first words must fit too. */
export function readsAsReasoning(written: string): boolean {
  const start = startOf(written).replace(/^[\d.*\s]+/, "");
  return OPENERS.some((opener) => start.startsWith(opener)) && /\bthe user\b|用户/i.test(written);
}

/** Learns whether a model's output begins as reasoning, with no tag to say so. */
export class OpeningTag {
  private repliesLeft: number | undefined;

  /** Undefined until a reply has shown it. */
  get isOmitted(): boolean | undefined {
    return this.repliesLeft === undefined ? undefined : this.repliesLeft > 0;
  }

  /** Call it for each reply that the model has finished. */
  learn(wasOmitted: boolean): void {
    this.repliesLeft = wasOmitted ? REPLIES_TO_FORGET : Math.max(0, (this.repliesLeft ?? 0) - 1);
  }
}
