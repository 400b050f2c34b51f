import type { LiveEscalation } from "@/lib/runtime/host";

export function raised(id: string): LiveEscalation {
  const summary = { reason: "", behaviors: [], state: null, intent: null, findings: [], attempts: 0 };
  return {
    ...{
      id,
      service: { id: "s", name: "s" },
      release: { number: 1, hash: "" },
      conversation_id: id,
      user: null,
      turn: 1,
      turn_id: `turn of ${id}`,
    },
    escalation: {
      target: "Nurse",
      cause: { code: "behavior_started", behavior: "emergency" },
      summary: { ...summary, messages: [{ role: "user", text: "private words" }] },
    },
  };
}
