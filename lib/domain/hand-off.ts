import type { Escalation } from "./trace";

type Summary = Escalation["summary"];

/** What is left says why a person is needed, in the studio's own words. Findings can quote a user's records. */
export function withoutText(summary: Summary): Summary {
  return {
    ...summary,
    messages: [],
    findings: summary.findings.map((finding) => ({ ...finding, text: "" })),
  };
}
