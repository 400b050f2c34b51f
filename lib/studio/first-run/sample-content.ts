import type { z } from "zod";
import type { PersonRole } from "@/lib/domain/account";
import type { behaviorSchema } from "@/lib/domain/behavior";

// What the sample holds besides examples/health.yaml. Like that file, it is model-written.

export function sampleEmail(role: PersonRole): string {
  return `${role}@example.com`;
}

export const SAMPLE_TURN = {
  conversation: "sample",
  service_id: "coach",
  persona_id: "free-tier-beginner",
  text: "I keep waking up at 3am, and I also need a simple workout for home.",
};

export const SAMPLE_CHANGE = {
  title: "Help people through a nicotine craving",
  description:
    "A craving passes in minutes, so the coach should drop its usual questions and stay with the person. Please look at how this sits beside quit-smoking.",
};

/** An override whose triggers overlap those of `quit-smoking`, which it would shut out. */
export const SAMPLE_DRAFT = {
  name: "nicotine-craving",
  description: "The user has an urge to smoke or vape right now.",
  owner: "Coaching team",
  rationale: "Most relapses happen during a craving that would have passed within minutes.",
  stop: 2,
  justification: "Asking about goals and planning the week would lose the few minutes that matter.",
  tags: { category: "experience", domain: "habits", priority: "high" },
  applied_to_services: ["coach"],
  conversation_triggers: [
    "I'm craving a cigarette right now",
    "I really want to smoke and I'm about to give in",
    "I can't stop thinking about vaping",
    "The nicotine withdrawal is unbearable today",
    "I'm trying to quit smoking but I need one badly",
  ],
  examples: ["I have such a strong urge to light a cigarette"],
  action: {
    instruction:
      "Help them get through the next five minutes. Say that a craving peaks and then passes, and offer one thing to do now, such as slow breathing, a glass of water or a short walk. Then ask how strong the urge is.",
  },
  exit: {
    condition: "The user says that the urge has passed.",
    phrases: ["The craving has passed"],
  },
  turn_limit: 4,
} satisfies z.input<typeof behaviorSchema>;

/** A second wording of `sleep`, to compare with the first. */
export const SAMPLE_ROLLOUT = {
  behavior: "sleep",
  title: "Offer the sleep tip before any question",
  instruction:
    "Begin with one thing to try tonight, such as a steady wake-up time, earlier caffeine or a screen-free half hour. Then ask one question about their evenings. If poor sleep has gone on for weeks, mention that a doctor could help.",
};
