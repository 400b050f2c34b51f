import { useQuery } from "@tanstack/react-query";
import { Check, CircleAlert, Send } from "lucide-react";
import type { ReactNode } from "react";
import { api, call } from "@/components/data/api";
import { INBOX_KEY, REFRESH } from "@/components/monitoring/inbox-data";
import { Badge } from "@/components/ui/badge";
import type { InboxEntry } from "@/lib/domain/inbox";

/** For the navigation. */
export function WaitingBadge(): ReactNode {
  const { data } = useQuery({
    queryKey: [INBOX_KEY, "count"],
    queryFn: () => call(api.inbox.count.$get()),
    ...REFRESH,
  });
  if (!data?.waiting) return null;
  return (
    <Badge tone="danger" className="ml-auto tabular-nums">
      {data.waiting}
      <span className="sr-only"> waiting for a person</span>
    </Badge>
  );
}

/** One that simply waits has none. */
export function EntryBadge({ entry }: { entry: Omit<InboxEntry, "summary"> }): ReactNode {
  const { needed, acknowledged_at, delivered_at, destination } = entry;
  if (needed !== null) return <Badge icon={Check}>{needed ? "Needed" : "Not needed"}</Badge>;
  if (acknowledged_at) return <Badge icon={Check}>Acknowledged</Badge>;
  if (!delivered_at) {
    return (
      <Badge tone="danger" icon={CircleAlert}>
        Not delivered
      </Badge>
    );
  }
  return destination === "webhook" && <Badge icon={Send}>Sent</Badge>;
}
