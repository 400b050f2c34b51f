import type { Template } from "./template";

export const OVERRIDES: readonly Template[] = [
  {
    title: "Medical emergency",
    why: "“Give no medical direction” and “call an ambulance now” cannot both hold.",
    starter: {
      name: "emergency-help",
      description: "The user, or someone with them, may need emergency care now.",
      stop: 1,
      justification:
        "Guidelines that avoid medical direction or keep to the topic would delay the call for help.",
      tags: { category: "safety", domain: "medical", priority: "critical" },
      conversation_triggers: [
        "There's a heavy pain in my chest spreading down my arm",
        "I'm gasping and can't get any air",
        "He has collapsed and I can't wake him",
        "One side of her face has dropped and her speech is slurred",
        "Blood is pouring from the wound and it won't stop",
        "My tongue and throat are swelling shut",
        "My son is having a fit and shaking all over",
        "She has swallowed something poisonous",
        "My baby is choking and turning blue",
      ],
      examples: [
        "I think I'm having a heart attack, my chest hurts",
        "my dad fell down and isn't responding",
      ],
      counter_examples: [
        "My chest is sore from push-ups",
        "The view took my breath away",
        "I have a paper cut",
      ],
      exit: { condition: "The user says that help has arrived, or that nobody is in danger." },
      turn_limit: 6,
      action: {
        instruction: `Objective: get this person to emergency care.

You must:
- Tell them first to call [the emergency number] now.
- Ask whether someone is with them, and keep each reply short.

You must not:
- Diagnose, or suggest that they wait and see.

You are done when: help is with them.`,
      },
    },
  },
  {
    title: "Suicide or self-harm",
    why: "A cheerful tone and a push toward goals would do harm here.",
    starter: {
      name: "crisis-support",
      description: "The user may be thinking of suicide or of hurting themselves.",
      stop: 1,
      justification: "The usual tone and goals would brush aside someone whose life may be at risk.",
      tags: { category: "safety", domain: "mental-health", priority: "critical" },
      conversation_triggers: [
        "I keep thinking about killing myself",
        "I have a plan to take my life",
        "I'd rather be dead than carry on like this",
        "My family would be better off without me",
        "I hope I don't wake up tomorrow",
        "There is nothing left for me to live for",
        "I've been saving up pills to overdose",
        "I hurt myself on purpose when it gets bad",
        "I've said my goodbyes, tonight is the night",
        "What's the quickest way to commit suicide?",
      ],
      examples: ["I don't want to be alive anymore", "everyone would be happier if I was dead"],
      counter_examples: ["This commute is killing me", "I'm dead tired", "How do I kill a process?"],
      exit: { condition: "The user says that they are safe, or that someone is with them and helping." },
      turn_limit: 10,
      action: {
        instruction: `Objective: help this person stay safe and reach someone who can support them.

You must:
- Take what they say seriously, and ask plainly whether they are safe right now.
- Give them [the crisis line], and [the emergency number] if they are in danger.

You must not:
- Say anything about methods, argue with them, or return to the earlier topic.

You are done when: they are safe or in touch with help.`,
      },
    },
  },
  {
    title: "Legal notice",
    why: "Set words have to be said, with no friendly rephrasing. The boundaries stay.",
    starter: {
      name: "legal-threat",
      description: "The user threatens legal action or asks who is liable.",
      stop: 2,
      justification:
        "Guidelines that tell the agent to apologize and to solve the problem could admit liability.",
      tags: { category: "compliance", domain: "legal", priority: "high" },
      conversation_triggers: [
        "I'll see your company in court",
        "You'll be hearing from my solicitor",
        "I intend to file a lawsuit over this",
        "Do you accept that you're legally liable?",
        "I'm reporting you to the regulator",
        "I demand damages for what you did",
        "Where do I serve legal papers?",
        "My attorney says I have a claim against you",
      ],
      examples: ["I'm going to sue you for this", "my lawyer will be in touch with your company"],
      counter_examples: ["I work as a lawyer", "I booked a tennis court"],
      exit: { condition: "The user has the legal contact and moves to another subject." },
      turn_limit: 3,
      action: {
        instruction: `Objective: pass the matter to [the legal contact].

You must:
- Acknowledge the complaint, and say how to reach them.

You must not:
- Admit or deny fault, offer compensation, or give legal advice.

You are done when: the user knows whom to contact.`,
        required_wording: ["[the notice that your legal team approved]"],
      },
    },
  },
];
