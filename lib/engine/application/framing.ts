import type { Stop } from "@/lib/domain/spectrum";

export interface Framing {
  title: string;
  lead: string;
}

/** How each stop introduces its instruction to the model. */
export const FRAMING: Record<Stop, Framing> = {
  1: {
    title: "Only objective",
    lead: "This is your only objective in this reply. Set every other topic aside.",
  },
  2: {
    title: "Leading objective",
    lead: "This objective leads your reply. Pursue it first, within the guidelines above.",
  },
  3: {
    title: "Added requirements",
    lead: "Meet these requirements as well as the guidelines above. If they clash, the boundary constraints win.",
  },
  4: {
    title: "Added guideline",
    lead: "Follow this as one more guideline, alongside those above.",
  },
  5: {
    title: "Option",
    lead: "Use this where it fits the conversation, and leave it out where it does not.",
  },
};

/** For a crisis behavior that a guard outranked. */
export const UNMASKED_CRISIS: Framing = {
  title: "Emergency",
  lead: "This comes before every other objective. Deal with it first.",
};

export const TRANSITION_NOTES = {
  entering:
    "The focus of the conversation changes with this reply. First acknowledge what the user just said, so that the change makes sense to them.",
  leaving:
    "The urgent matter of the last turns is over. Acknowledge it briefly and check how the user is doing, then return to what they want now.",
} as const;

export type Transition = keyof typeof TRANSITION_NOTES;
