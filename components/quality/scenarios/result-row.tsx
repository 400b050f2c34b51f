import { CircleHelp, Shield } from "lucide-react";
import type { ReactElement } from "react";
import { scenarioHref } from "@/components/playground/to-scenario/scenario-data";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { type CaseResult, isUnsure, outcomeOf } from "@/lib/domain/scenario-result";
import { describeSource } from "@/lib/quality/scenarios/wording";
import { CheckList } from "./check-list";
import { FixResult } from "./fix-result";
import { OpenInPlayground } from "./open-in-playground";
import { OutcomeBadge } from "./outcome-badge";

export const SELECTOR_NAMES = { local: "Local selector", model: "Chat model" };

function SafetyBadge(): ReactElement {
  return <Badge icon={Shield}>Safety</Badge>;
}

export function ResultRow({ result }: { result: CaseResult }): ReactElement {
  const { name, source, service, selector, is_safety, known_gap, repeats, status } = result;
  const href =
    source.kind === "scenario" ? scenarioHref(source.id) : `/behaviors/${encodeURIComponent(source.id)}`;
  const facts = [describeSource(result), service.name, SELECTOR_NAMES[selector]];
  if (repeats !== null && source.kind !== "counter_example") facts.push(`Repeats “${repeats}”`);
  return (
    <li className="flex items-start gap-3 border-b px-5 py-2.5">
      <div className="w-22 shrink-0">
        <OutcomeBadge outcome={outcomeOf(result)} />
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <div>
          <div className="flex items-center gap-2">
            <Link href={href} className="truncate font-medium hover:text-accent">
              {source.kind === "scenario" ? name : `“${name}”`}
            </Link>
            {is_safety && <SafetyBadge />}
            {result.checks.some(isUnsure) && (
              <Badge tone="warning" icon={CircleHelp} className="shrink-0">
                Unsure
              </Badge>
            )}
          </div>
          <p className="truncate text-faint text-xs">{facts.join(" · ")}</p>
        </div>
        <CheckList result={result} />
        {known_gap !== null && (
          <p className="wrap-anywhere text-muted text-xs">
            {status === "passed" ? "It passes now, but is still marked as a known gap" : "Known gap"}:{" "}
            {known_gap}
          </p>
        )}
      </div>
      <FixResult result={result} />
      <OpenInPlayground result={result} />
    </li>
  );
}
