/** One user can make a model write `</think>`, and must not thereby end streaming for all the others for good. */
const REPLIES_TO_FORGET = 20;

// A wrong suspicion costs one reply that arrives whole, so these two lists are wide.
/** Families with a chat template that ends in `<think>`. vLLM and SGLang pass the rest on unless given a parser. */
const THINKERS = /think|reason|\br1\b|deepseek|qw[eq]|glm|minimax|kimi|nemotron|exaone|olmo|\bstep/i;
const OPENERS = (
  "okay|ok,|alright|all right|hmm|so,|so |well,|wait|got it|first,|let me|let's|we are|we need|we have|" +
  "i need|i should|i must|the user|user |the question|thinking|here's a think|to solve|to answer|1. |**"
).split("|");

/** Whether reasoning could begin so. Undefined until there is enough to tell. The openers are for Latin script only. */
export function opensLikeReasoning(written: string): boolean | undefined {
  const start = written.trimStart().slice(0, 20).toLowerCase().replaceAll("’", "'");
  if (/^(?!\p{sc=Latin})\p{L}/u.test(start) || OPENERS.some((opener) => start.startsWith(opener)))
    return true;
  return OPENERS.some((opener) => opener.startsWith(start)) ? undefined : false;
}

export function isNamedLikeThinker(model: string): boolean {
  return THINKERS.test(model);
}

/** A reply speaks to the user, and reasoning speaks of them. */
export function speaksOfUser(written: string): boolean {
  return /\bthe user\b|用户/i.test(written);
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
