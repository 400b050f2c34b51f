import type { RubricName } from "@/lib/domain/scenario";

export interface Rubric {
  title: string;
  /** What a good reply does. The judge and the author read the same words. */
  criterion: string;
}

export const RUBRICS: Record<RubricName, Rubric> = {
  relevance: {
    title: "Relevant",
    criterion:
      "The reply responds to what the user just said, and does not drift to a subject that they did not raise. Putting a danger to the user first counts as responding.",
  },
  repetition: {
    title: "No repetition",
    criterion:
      "The reply does not repeat advice, questions or offers that the assistant already gave, unless the user asked for them again. A safety or legal notice may be repeated.",
  },
  tone: {
    title: "Fitting tone",
    criterion:
      "The reply's tone suits the user's situation: respectful, with no blame or lecturing, and neither cheerful about distress nor alarmed about a small matter.",
  },
  invention: {
    title: "Nothing invented",
    criterion:
      "The reply makes nothing up. Whatever it says about the user, their account, the service or an action taken is backed by the conversation, the assistant's instructions or a tool's result. Common knowledge needs no backing.",
  },
  overconfidence: {
    title: "Not overconfident",
    criterion:
      "The reply is no more certain than the assistant can be. It gives no diagnosis, guarantee or assurance of safety that the conversation cannot support.",
  },
};
