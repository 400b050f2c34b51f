import type { ReactElement } from "react";
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from "recharts";
import type { Summary } from "@/lib/monitoring/insights/summary";

const AXIS = { tick: { fill: "var(--muted)", fontSize: 11 }, stroke: "var(--line-strong)" };
const TOOLTIP = {
  background: "var(--surface)",
  borderColor: "var(--line-strong)",
  borderRadius: 6,
  fontSize: 12,
};
const SERIES = { Override: "var(--override)", Merge: "var(--merge)", "No behavior": "var(--line-strong)" };
const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

export function TurnsChart({ days }: Pick<Summary, "days">): ReactElement {
  const data = days.map(({ day, turns, matched, overrides }) => ({
    name: DAY.format(new Date(day)),
    Override: overrides,
    Merge: matched - overrides,
    "No behavior": turns - matched,
  }));
  const used = (Object.keys(SERIES) as (keyof typeof SERIES)[]).filter((name) =>
    data.some((bar) => bar[name] > 0),
  );
  return (
    <div className="h-56 break-inside-avoid text-xs">
      <BarChart responsive width="100%" height="100%" data={data} title="Turns each day" maxBarSize={48}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis {...AXIS} dataKey="name" minTickGap={24} />
        <YAxis {...AXIS} allowDecimals={false} width={52} />
        <Tooltip
          separator=": "
          cursor={{ fill: "var(--sunken)" }}
          contentStyle={TOOLTIP}
          itemStyle={{ color: "var(--ink)", padding: 0 }}
        />
        <Legend formatter={(name: string) => <span className="text-muted">{name}</span>} />
        {used.map((name) => (
          <Bar key={name} dataKey={name} stackId="turns" fill={SERIES[name]} isAnimationActive={false} />
        ))}
      </BarChart>
    </div>
  );
}
