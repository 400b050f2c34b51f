import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { OutcomeList } from "@/components/behaviors/fixes/outcome-list";
import { TESTS_KEY } from "@/components/behaviors/fixes/tests-data";
import { call } from "@/components/data/api";
import { COSTLY, changeApi } from "@/components/drafts/submitting/review-data";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { takesOver } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import type { OverrideEvidence } from "@/lib/quality/test-sets/override-evidence";
import type { ChangePage } from "@/lib/shipping/review/change-page";

/** It asks nothing of a change with no override. */
export function useOverrideEvidence({ number, items }: ChangePage): UseQueryResult<OverrideEvidence[]> {
  return useQuery<OverrideEvidence[]>({
    ...COSTLY,
    queryKey: [...TESTS_KEY, "overrides", number, items.map(({ basis }) => basis).sort()],
    queryFn: () => call(changeApi.overrides.$get({ param: { number } })),
    enabled: items.some((item) => item.kind === "behaviors" && takesOver(item.after.content)),
  });
}

/** One override's misses and false alarms, on each of its services. */
export function OverrideResults({ change, id }: { change: ChangePage; id: string }): ReactNode {
  const { data, error } = useOverrideEvidence(change);
  const item = change.items.find((one) => one.kind === "behaviors" && one.id === id);
  if (item?.kind !== "behaviors" || !takesOver(item.after.content)) return null;
  if (error)
    return (
      <Notice tone="danger" title="Its misses and false alarms could not be found">
        {error.message}
      </Notice>
    );
  if (!data) return <p className="text-muted">Looking for misses and false alarms…</p>;
  return data
    .filter(({ behavior }) => behavior.id === id)
    .map(({ service, should_catch, misses, false_alarms }) => {
      const caught =
        should_catch > 0
          ? `misses ${misses.length} of ${counted(should_catch, "test")}`
          : "has no test to catch";
      const summary = `On ${service.name}, it ${caught} and raises ${counted(false_alarms.length, "false alarm")}.`;
      if (misses.length + false_alarms.length === 0)
        return (
          <p key={service.id} className="text-muted">
            {summary}
          </p>
        );
      return (
        <Fold
          key={service.id}
          startsOpen
          summary={<span className="font-medium text-danger">{summary}</span>}
        >
          <OutcomeList label="False alarms" outcomes={false_alarms} />
          <OutcomeList label="Misses" outcomes={misses} />
        </Fold>
      );
    });
}
