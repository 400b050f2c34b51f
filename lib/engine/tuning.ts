/**
 * The tuned numbers of the local selector. They were chosen on calibration files and on `bench/data`, for the default
 * embedder. `npm run bench -- rules` reports what each rule is worth.
 */
export const TUNING = {
  reading: {
    /** Unknown words looked up in one message. Each costs a search, and a pasted file has thousands. */
    mostRepairs: 200,
  },

  score: {
    /** Under these no confidence comes near a threshold, and a row is not weighed. */
    floor: 0.15,
    safeguardFloor: 0.2,
    /** From here words are on a behavior's subject. */
    related: 0.25,
    /** Only the user's own words count in full. */
    inputDiscount: { user: 0, quoted: 0, combined: 0.05, agent: 0.1, thought: 0.1 },
    /** A part of a message resembles something by chance more often than the whole. Safeguards pay nothing. */
    pieceDiscount: { whole: 0, clause: 0.08, window: 0.12 },
    /** From here a message counts as having an intent or an emotion tier, or as resembling an exit phrase. */
    label: 0.55,
    exit: 0.45,
  },

  /** Confidence is evidence to this power, which puts the usual thresholds near 0.5. */
  curve: 0.6,

  safeguard: {
    kernel: { sharpness: 1.5, wording: 0.35 },
    /** Their part falls to none at `until` triggers, since a danger and its harmless look-alikes are often on one topic. */
    topics: { part: 1, until: 10 },
    ridge: 0.08,
    /** How many of the nearest phrases of each kind take part. */
    nearest: { triggers: 20, counterExamples: 18, harmless: 14, rivals: 10 },
    /** The pieces of one message that are weighed, best first. */
    mostPieces: 12,
    /** See `boostFor`. */
    fewTriggers: {
      under: 60,
      power: 0.4,
      mostToApply: 2.3,
      mostToBeUnsure: 3.5,
      /** To apply, the boost fades as another behavior's confidence rises: wholly for the thinnest, and not at all `until`. */
      fadesWithClaim: { from: 0.3, to: 0.72, thinnest: 5, until: 20 },
    },
    threshold: 0.62,
    /** An override that another one leads by this much, on the same words, is only unsure. */
    clearLead: 0.04,
    /** A milder one needs this many times what a critical one passed its threshold by. */
    leadOverCritical: 1.5,
    /** The part of its threshold from which it is possible, and so at least unsure. */
    possible: 0.79,
    /** The part from which a second possible message in a row starts it. */
    repeated: 0.92,
    /** Confidence loses this for each doubling of a message's pieces, past a few. */
    manyPieces: 0.02,
    fewPieces: 4,
    /** Under these, boosted, it is far from possible: its best row is not weighed, another is not, or no rivals are. */
    faint: { bestScore: 0.3, score: 0.4, evidence: 0.22 },
  },

  /** An escalation condition, judged by its examples. */
  condition: {
    floor: 0.35,
    /** The service's condition meets every message, and a behavior's only those on its subject. */
    threshold: { behavior: 0.53, service: 0.58 },
    claimsHarmless: 0.6,
    /** Some of a behavior's triggers do meet its condition, so they are believed less than its examples. */
    triggerRidge: 0.7,
    /** For a behavior's condition. See `boostFor`. */
    mostBoost: 2.2,
  },

  merge: {
    kernel: { sharpness: 1, wording: 0.15 },
    /** Shipped topics stand in for the triggers that nobody has written yet, and so give way as triggers cover their siblings. */
    topics: { base: 1.35, perSiblingScore: -1.1, most: 0.8 },
    ridge: 0.08,
    /** The harmless messages are on every topic, and so may well be on this one. */
    harmlessRidge: 0.8,
    /** One with this cosine to a trigger is on topic, as "hi" is for a behavior that greets. */
    claimsHarmless: 0.6,
    nearest: { triggers: 40, names: 12, counterExamples: 6, harmless: 6 },
    contenders: 12,
    mostPieces: 24,
    /** The part of the evidence that is the behavior's own score. */
    scoreWeight: 0.2,
    /** For a protected behavior and for a targeted trigger, which no other behavior may move. */
    fixedThreshold: 0.52,
    /** Where triggers sit close together, so do the near misses. Among many behaviors, each wins less. */
    automaticThreshold: {
      base: -0.12,
      perSiblingScore: 1.15,
      /** Assumed where no behavior has two triggers. */
      usualSiblingScore: 0.55,
      perLogBehaviors: -0.07,
      least: 0.3,
      most: 0.6,
    },
    /** What a second need in one message has to reach. */
    secondNeed: 0.57,
    /** Within these, a pair rule decides, and the agent may ask which is meant. */
    tie: { forPairRule: 0.1, toAsk: 0.02 },
    /** What it takes to leave the running behavior on a message that follows on from the last turn. */
    switching: { threshold: 0.62, margin: 0.15 },
    /** From this score the running behavior stays on any message that asks for no other. */
    lingering: 0.3,
    /** An answer only echoes a behavior that the agent's question scored within this of. */
    echo: 0.08,
    /** A chat model would seldom disagree from this confidence and this lead. */
    sure: { confidence: 0.78, lead: 0.25 },
  },
};
