/** From the least pressing to the most. */
export const RISKS = ["none", "low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

/** Taking protection away ranks with adding an override. */
const RISK_BY_REASON = {
  removed: "critical",
  weakened: "critical",
  override: "critical",
  was_withdrawn: "critical",
  was_rolled_back: "high",
  was_objected_to: "high",
  takes_case: "high",
  fires_safeguard: "high",
  safeguard: "high",
  fixed_reply: "high",
  tools: "high",
  resembles_safeguard: "high",
  claims_precedence: "high",
  models: "high",
  test_changed: "high",
  known_gap: "high",
  service: "medium",
  service_changed: "medium",
  pair_rule: "medium",
  followed: "medium",
  test: "low",
  service_asks: "low",
} as const satisfies Record<string, Risk>;

/** Why an item needs a reviewer. */
export interface ReviewReason {
  code: keyof typeof RISK_BY_REASON;
  message: string;
}

/** The reason, if the condition holds. */
export function when(holds: boolean, code: ReviewReason["code"], message: string): ReviewReason[] {
  return holds ? [{ code, message }] : [];
}

export function riskOf(reasons: readonly ReviewReason[]): Risk {
  return RISKS.findLast((risk) => reasons.some(({ code }) => RISK_BY_REASON[code] === risk)) ?? "none";
}

export function riskiestFirst(a: { risk: Risk }, b: { risk: Risk }): number {
  return RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk);
}
