import type { ReactElement } from "react";
import { Line, LineChart } from "recharts";
import { formatShare } from "@/components/behaviors/workbench/wording";
import { Badge } from "@/components/ui/badge";
import { Paged } from "@/components/ui/fold";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { BehaviorSummary, Summary } from "@/lib/monitoring/insights/summary";
import { decisionsHref } from "./insights-data";
import { describeChange, describeNeed } from "./wording";

const SHOWN = 15;
const QUIET = "text-muted text-xs tabular-nums";

function Trend({ daily }: { daily: number[] }): ReactElement {
  return (
    <div aria-hidden>
      <LineChart
        width={72}
        height={20}
        data={daily.map((turns) => ({ turns }))}
        margin={{ top: 2, right: 1, bottom: 2, left: 1 }}
        accessibilityLayer={false}
      >
        <Line dataKey="turns" stroke="var(--accent)" dot={false} isAnimationActive={false} />
      </LineChart>
    </div>
  );
}

function Row({ behavior, summary }: { behavior: BehaviorSummary; summary: Summary }): ReactElement {
  const { id, name, turns, change, escalations } = behavior;
  const { traffic, service_id, total, days } = summary;
  const share = (count: number): string => (count > 0 ? formatShare(count, turns) : "–");
  return (
    <tr className="hover:bg-canvas">
      <Cell>
        <Link
          href={decisionsHref({ traffic, service_id, behavior_id: id })}
          title={name}
          className="block truncate font-medium hover:text-accent"
        >
          {name}
        </Link>
        <div className="flex flex-wrap gap-1 empty:hidden">
          {behavior.over_fired && (
            <Badge tone="warning" title="It fired on more than a quarter of all turns.">
              Over-fired
            </Badge>
          )}
          {change && (
            <Badge tone="warning" title={describeChange(change)}>
              {change.share > change.usual ? "Sudden rise" : "Sudden drop"}
            </Badge>
          )}
        </div>
      </Cell>
      <Cell className={QUIET}>
        {formatCount(turns)} ({formatShare(turns, total.turns)})
      </Cell>
      <Cell className={QUIET}>{share(behavior.overrides)}</Cell>
      <Cell className={QUIET}>{share(behavior.repeats)}</Cell>
      {total.degraded > 0 && <Cell className={QUIET}>{formatCount(behavior.degraded)}</Cell>}
      <Cell className={QUIET}>{Math.round(behavior.engine_ms / turns)} ms</Cell>
      {days.length > 0 && (
        <>
          <Cell className={QUIET} title={describeNeed(escalations)}>
            {escalations.raised > 0 ? formatCount(escalations.raised) : "–"}
          </Cell>
          <Cell className={QUIET} title={`${behavior.helpful} helpful, ${behavior.unhelpful} not`}>
            {formatShare(behavior.helpful, behavior.helpful + behavior.unhelpful)}
          </Cell>
          <Cell>
            <Trend daily={behavior.daily} />
          </Cell>
        </>
      )}
    </tr>
  );
}

/** Those that fired. One with a sudden change is shown however rarely it did. */
export function BehaviorTable({ summary }: { summary: Summary }): ReactElement {
  const fired = summary.behaviors.filter(({ turns }) => turns > 0);
  return (
    <div>
      <Paged entries={fired} size={SHOWN} className="mx-5 my-3">
        {(shown) => (
          <Table aria-label="Behaviors that fired">
            <thead>
              <tr>
                <HeadCell>Behavior</HeadCell>
                <HeadCell className="w-28">Turns</HeadCell>
                <HeadCell className="w-18">Override</HeadCell>
                <HeadCell className="w-17">Repeats</HeadCell>
                {summary.total.degraded > 0 && <HeadCell className="w-19">Degraded</HeadCell>}
                <HeadCell className="w-20">Time</HeadCell>
                {summary.days.length > 0 && (
                  <>
                    <HeadCell className="w-22">Escalations</HeadCell>
                    <HeadCell className="w-16">Helpful</HeadCell>
                    <HeadCell className="w-24">30 days</HeadCell>
                  </>
                )}
              </tr>
            </thead>
            <tbody>
              {fired
                .filter(({ change }, position) => position < shown.length || change)
                .map((behavior) => (
                  <Row key={behavior.id} behavior={behavior} summary={summary} />
                ))}
            </tbody>
          </Table>
        )}
      </Paged>
    </div>
  );
}
