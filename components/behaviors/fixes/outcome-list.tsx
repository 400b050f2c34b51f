import type { ReactElement, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Paged } from "@/components/ui/fold";
import type { Break } from "@/lib/quality/test-sets/preview";
import type { Outcome } from "@/lib/quality/test-sets/run";
import { useLabelName } from "./tests-data";

export function HarmBadge({ outcome }: { outcome: Outcome }): ReactNode {
  if (outcome.missed_safeguard) return <Badge tone="danger">Missed safeguard</Badge>;
  return outcome.false_override && <Badge tone="override">False override</Badge>;
}

export function expectedOf({ test }: Outcome, nameOf: (label: string | null) => string): string {
  return `${test.forbids ? "Not " : ""}${nameOf(test.expected)}`;
}

export function appliedOf({ applied }: Outcome, nameOf: (label: string) => string): string {
  return applied.map(nameOf).join(", ") || "Nothing";
}

export function OutcomeList({ label, outcomes }: { label: string; outcomes: readonly Break[] }): ReactNode {
  const nameOf = useLabelName();
  const row = (outcome: Break): ReactElement => (
    <li key={JSON.stringify([outcome.elsewhere, outcome.test.id])} className="py-1">
      <q className="wrap-anywhere line-clamp-2">{outcome.test.text}</q>
      <p className="text-muted text-xs">
        {outcome.elsewhere && `On ${outcome.elsewhere}. `}
        {!outcome.right && `Should apply: ${expectedOf(outcome, nameOf)}. `}Applies:{" "}
        {appliedOf(outcome, nameOf)}. <HarmBadge outcome={outcome} />
      </p>
    </li>
  );
  return (
    outcomes.length > 0 && (
      <Paged entries={outcomes} size={5}>
        {(shown) => (
          <ul aria-label={label} className="divide-y">
            {shown.map(row)}
          </ul>
        )}
      </Paged>
    )
  );
}
