import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Entry } from "@/lib/authoring/imports/entry";
import { counted } from "@/lib/domain/display";
import { gapsIn } from "@/lib/quality/checks/incomplete";

/** What the behaviors to be saved still lack, and how many lack it. */
export function GapTally({ entries }: { entries: readonly Entry[] }): ReactNode {
  const gaps = entries
    .map(({ is_written, after }) =>
      is_written && after && "conversation_triggers" in after ? gapsIn(after) : [],
    )
    .filter(({ length }) => length > 0);
  if (gaps.length === 0) return null;
  const counts = new Map<string, number>();
  for (const gap of gaps.flat()) counts.set(gap, (counts.get(gap) ?? 0) + 1);
  return (
    <Notice
      tone="warning"
      title={`${counted(gaps.length, "behavior")} will be incomplete. You can fill the gaps after importing.`}
    >
      <ul className="text-xs">
        {Array.from(counts, ([gap, count]) => (
          <li key={gap}>
            <span className="font-medium tabular-nums">{count.toLocaleString("en")} ×</span> {gap}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
