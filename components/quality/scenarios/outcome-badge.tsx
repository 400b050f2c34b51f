import {
  Check,
  CircleDashed,
  CircleSlash,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
  X,
} from "lucide-react";
import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Tally } from "@/lib/domain/scenario-result";
import type { RunOutline } from "@/lib/quality/scenarios/runs";

export const OUTCOMES = {
  passed: { label: "Passed", tone: "accent", icon: Check },
  failed: { label: "Failed", tone: "danger", icon: X },
  skipped: { label: "Skipped", tone: "warning", icon: CircleDashed },
  known_gaps: { label: "Known gap", tone: "warning", icon: TriangleAlert },
  running: { label: "Running", tone: "neutral", icon: LoaderCircle },
  finished: { label: "Finished", tone: "neutral", icon: Check },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  broken: { label: "Stopped", tone: "danger", icon: TriangleAlert },
  empty: { label: "No cases", tone: "neutral", icon: CircleDashed },
} satisfies Record<string, { label: string; tone: Tone; icon: LucideIcon }>;

export function OutcomeBadge({ outcome }: { outcome: keyof typeof OUTCOMES }): ReactElement {
  const { label, ...look } = OUTCOMES[outcome];
  return <Badge {...look}>{label}</Badge>;
}

function totalOf(tally: Tally): number {
  return Object.values(tally).reduce((sum, count) => sum + count, 0);
}

/** A run that tested nothing is not shown as passed. */
export function runOutcome({ state, digest }: RunOutline): keyof typeof OUTCOMES {
  if (state !== "finished") return state;
  if (!digest?.ok) return "failed";
  const { independent, repeating } = digest.summary;
  if (independent.passed + repeating.passed > 0) return "passed";
  return totalOf(independent) + totalOf(repeating) > 0 ? "skipped" : "empty";
}
