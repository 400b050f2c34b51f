import type { ReactElement } from "react";
import { describeExclusion, describeMiss, describeVerdict } from "@/components/trace/wording";
import { cn } from "@/components/ui/cn";
import { type CaseResult, type CheckResult, isUnsure } from "@/lib/domain/scenario-result";
import { OUTCOMES } from "./outcome-badge";

const COLOURS = { passed: "text-accent", failed: "text-danger", skipped: "text-warning" };

function describePlacement(placement: NonNullable<CheckResult["standing"]>): string {
  if ("excluded" in placement) return describeExclusion(placement);
  return "dropped" in placement ? describeMiss(placement) : describeVerdict(placement);
}

function CheckLine({ check: { status, message, standing } }: { check: CheckResult }): ReactElement {
  const { icon: Icon, label } = OUTCOMES[status];
  return (
    <li className="flex gap-1.5">
      <Icon role="img" aria-label={label} className={cn("mt-0.5 size-3.5 shrink-0", COLOURS[status])} />
      <p className={cn("min-w-0", status === "passed" && "text-muted")}>
        {message} {standing && <span className="text-muted">{describePlacement(standing)}</span>}
      </p>
    </li>
  );
}

interface CheckListProps {
  result: CaseResult;
  /** Otherwise only the checks that did not pass, or met an unsure verdict. */
  all?: boolean;
}

/** A result's checks, under the turn that each belongs to. */
export function CheckList({ result, all = false }: CheckListProps): ReactElement {
  const { script, turns_before = 0 } = result.played;
  const shown = result.checks.filter((check) => all || check.status !== "passed" || isUnsure(check));
  return (
    <div className="wrap-anywhere flex flex-col gap-2.5 text-xs empty:hidden">
      {[...new Set(shown.map(({ turn }) => turn))].map((turn) => {
        const said = turn === null ? undefined : script.turns[turn - turns_before - 1];
        const checks = shown.filter((check) => check.turn === turn);
        const reply = result.replies.find((checked) => checked.turn === turn);
        return (
          <div key={turn} className="flex flex-col gap-1">
            {said && result.source.kind === "scenario" && (
              <p className="line-clamp-2">
                <span className="text-faint">Turn {turn}</span> “{said.text}”
              </p>
            )}
            {reply && (
              <blockquote className="max-h-32 overflow-y-auto whitespace-pre-wrap border-l-2 pl-2 text-muted">
                {reply.text}
              </blockquote>
            )}
            <ul className="flex flex-col gap-1">
              {checks.map((check) => (
                <CheckLine key={`${check.expectation} ${check.message}`} check={check} />
              ))}
            </ul>
          </div>
        );
      })}
    </div>
  );
}
