import type { Behavior } from "@/lib/domain/behavior";

export type Severity = "blocking" | "advisory";

export interface Named {
  id: string;
  /** The version that was checked, or 0 for a draft or a file. */
  version: number;
  name: string;
}

/** A fix that needs no judgement beyond reading the finding. It edits the finding's first behavior. */
export interface QuickFix {
  label: string;
  patch: Partial<Behavior>;
}

export interface Finding {
  /** The same from run to run for as long as the fingerprint is. */
  id: string;
  check: string;
  severity: Severity;
  title: string;
  /** The one to change comes first. Empty for a fault of a service alone. */
  behaviors: Named[];
  /** Set when the thing to change is in a service. */
  service: Named | null;
  /** Where it shows in the editor, such as `action.instruction`. */
  field: string;
  problem: string;
  /** The phrases or sentences at fault. */
  quotes: string[];
  why: string;
  remedy: string;
  fix: QuickFix | null;
  fingerprint: string;
  waivable_by: "nobody" | "author" | "reviewer";
  waiver: { id: string; reason: string } | null;
}

export function isOpen({ waiver }: Finding): boolean {
  return waiver === null;
}

export function isBlocking({ severity }: Finding): boolean {
  return severity === "blocking";
}

export type FindingStatus = Severity | "waived";

export function statusOf(finding: Finding): FindingStatus {
  return isOpen(finding) ? finding.severity : "waived";
}
