import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { rolloutHref } from "@/components/drafts/submitting/links";
import { INBOX_KEY, REFRESH } from "@/components/monitoring/inbox-data";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { When } from "@/components/ui/when";

/** What rollouts' guards have raised, until someone acknowledges it. */
export function Alarms(): ReactElement {
  const client = useQueryClient();
  const { data = [] } = useQuery({
    queryKey: [INBOX_KEY, "alarms"],
    queryFn: () => call(api.inbox.alarms.$get()),
    ...REFRESH,
  });
  const acknowledge = useMutation({
    mutationFn: (number: number) => call(api.inbox.alarms[":number"].answer.$post({ param: { number } })),
    onError: ({ message }) => toast.error(message),
    onSettled: () => client.invalidateQueries({ queryKey: [INBOX_KEY] }),
  });
  return (
    <div className="flex shrink-0 flex-col gap-2 border-b px-5 py-3 empty:hidden">
      {data.map(({ number, note, state, at, message }) => (
        <Notice
          key={number}
          tone="danger"
          title={`${state === "ended" ? "Rollout ended" : "Rollout paused"}: ${note}`}
        >
          {message}
          <div className="mt-2 flex flex-wrap items-center gap-2">
            <ButtonLink size="sm" href={rolloutHref(number)}>
              See the rollout
            </ButtonLink>
            <Button size="sm" busy={acknowledge.isPending} onClick={() => acknowledge.mutate(number)}>
              Acknowledge
            </Button>
            <span className="text-muted text-xs">
              <When at={at} />
            </span>
          </div>
        </Notice>
      ))}
    </div>
  );
}
