import type { ReactNode } from "react";
import { INCOMPLETE_HREF } from "@/components/data/library-url";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { type Finding, statusOf } from "@/lib/quality/checks/finding";
import { LOOKS } from "./finding-parts";

/** A shorter list can be taken in as it is. */
const SUMMARIZED_FROM = 12;

interface CheckSummaryProps {
  findings: readonly Finding[];
  onChoose: (check: string) => void;
}

/** How a long list divides among the checks. */
export function CheckSummary({ findings, onChoose }: CheckSummaryProps): ReactNode {
  if (findings.length < SUMMARIZED_FROM) return null;
  const checks = new Map(findings.map((finding) => [finding.check, finding]));
  return (
    <nav
      aria-label="By check"
      className="flex shrink-0 flex-wrap items-center gap-1.5 border-b bg-canvas px-5 py-2"
    >
      {Array.from(checks, ([check, finding]) => {
        const { tone, icon } = LOOKS[statusOf(finding)];
        const count = findings.filter((other) => other.check === check).length;
        return (
          <button key={check} type="button" className="flex rounded py-0.5" onClick={() => onChoose(check)}>
            <Badge tone={tone} icon={icon}>
              {`${finding.title}: ${count.toLocaleString("en")}`}
            </Badge>
          </button>
        );
      })}
      {checks.has("incomplete-record") && (
        <Link href={INCOMPLETE_HREF} className="ml-auto text-accent text-xs hover:underline">
          Complete them together in the library
        </Link>
      )}
    </nav>
  );
}
