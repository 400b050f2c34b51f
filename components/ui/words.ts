/** The product's own words, as `Explain` shows them in place. */
export const WORDS = {
  Service: "One agent: who it is, its base guidelines and its tools.",
  "Base guidelines": "What the agent follows when no behavior says otherwise.",
  "Locked line": "A base guideline that stays in the prompt even under an override.",
  Behavior: "An instruction that enters the prompt when the conversation comes near its triggers.",
  Trigger: "Something that a user might say. Messages are matched to it by meaning, not by spelling.",
  "Counter-example":
    "A message that should not fire the behavior. It changes the behavior, where an example only tests it.",
  Strength: "One of five steps, from replacing the base guidelines to adding a suggestion.",
  Merge: "A behavior of strength 3, 4 or 5. It adds to the base guidelines.",
  Override:
    "A behavior of strength 1 or 2. It displaces base guidelines, so it needs a reason and a reviewer.",
  Safeguard: "A safety or compliance behavior. No other behavior can crowd it out.",
  Protected: "Needs a reviewer: safeguards, overrides, and behaviors that change tools or fix the reply.",
  Score:
    "How near a message is to a behavior's triggers, from 0 to 1. It decides only which become candidates.",
  Confidence:
    "How well a message fits a candidate, against its counter-examples, other behaviors and everyday talk.",
  Unsure:
    "It may apply. Nothing is displaced or escalated, and the agent follows it or asks, as the message calls for.",
  Threshold: "The confidence that a behavior needs before the local selector applies it.",
  "Candidate pool": "The few behaviors that score best on a turn. Only these can be selected.",
  "Local selector":
    "What picks behaviors when no chat model does. It learns from the phrases that you wrote.",
  "Carried over": "Still a candidate because it applied on an earlier turn. It fades as the topic moves.",
  Degraded: "The chat model or the embedding model failed on this turn, which went on without it.",
  Overlap: "Two behaviors' triggers mean nearly the same, so one message could fire either.",
  "Pair rule": "A record of which of two overlapping behaviors wins, and why.",
  Finding: "Something that a check noticed. A blocking one stops a release, and an advisory one does not.",
  Waiver: "A recorded reason for leaving an advisory finding as it is.",
  Persona: "A made-up user to talk as in the playground.",
  Scenario: "A saved conversation, with what should happen in it.",
  "Safety suite": "A service's scenarios about its safeguards. All must pass before anything goes live.",
  "Known gap": "A safety case that has never passed, which a reviewer has accepted with a reason.",
  Draft: "A saved version that is not live. Real users never meet it.",
  Change: "Drafts that are submitted together for review.",
  Release: "A fixed set of approved versions. Real users only ever meet a live one.",
  Rollout:
    "A release that serves a share of conversations beside the one before it, so that the two can be compared.",
  "Rollout guard":
    "It stops a rollout from widening, and tells people, when the newer release is clearly worse.",
  Bundle: "One service's part of a release, as a signed file that an engineer ships.",
  Escalation: "A hand-off to a person, raised by a behavior in a live conversation.",
};

type Word = keyof typeof WORDS;

export type Words = readonly [Word, ...Word[]];
