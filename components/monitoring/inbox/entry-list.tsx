import { Inbox } from "lucide-react";
import type { ReactElement } from "react";
import { api, call } from "@/components/data/api";
import { Pages, usePages } from "@/components/data/pages";
import { INBOX_KEY, REFRESH } from "@/components/monitoring/inbox-data";
import { EmptyState } from "@/components/ui/empty-state";
import { localTime } from "@/components/ui/format";
import type { InboxRow } from "@/db/escalation-store";
import type { InboxFolder } from "@/lib/domain/inbox";
import type { Page } from "@/lib/domain/paging";
import { EntryBadge } from "./badges";

const EMPTY: Record<InboxFolder, { title: string; description: string }> = {
  waiting: {
    title: "Nobody is waiting",
    description: "Live conversations that need a person arrive here. The playground sends nothing.",
  },
  sent: { title: "Nothing was sent", description: "Escalations that a webhook accepted are listed here." },
  acknowledged: { title: "None yet", description: "An escalation moves here when someone takes it on." },
};

/** The title of one that no behavior raised. */
const CAUSES: Record<InboxRow["cause"]["code"], string> = {
  behavior_started: "A behavior started",
  turn_limit: "Turn limit reached",
  low_confidence: "Low confidence",
  condition_met: "Escalation condition met",
  tool_failed: "A tool failed",
  reply_failed: "The reply failed",
};

interface EntryListProps {
  folder: InboxFolder;
  openId: string | null;
  onOpen: (id: string) => void;
}

function Row(props: { entry: InboxRow; isOpen: boolean; onOpen: () => void }): ReactElement {
  const { entry, isOpen, onOpen } = props;
  return (
    <li className="border-b">
      <button
        type="button"
        aria-current={isOpen || undefined}
        onClick={onOpen}
        className="flex w-full flex-col gap-0.5 px-5 py-2 text-left -outline-offset-2 hover:bg-sunken aria-[current]:bg-accent-soft"
      >
        <span className="flex w-full items-center justify-between gap-2">
          <span className="truncate font-medium">{entry.behavior ?? CAUSES[entry.cause.code]}</span>
          <EntryBadge entry={entry} />
        </span>
        <span className="w-full truncate text-muted text-xs">
          {entry.service}, for {entry.target ?? "anyone"}
        </span>
        <span className="w-full truncate text-muted text-xs">
          {[localTime(entry.at), entry.conversation_id ?? entry.user].filter(Boolean).join(" · ")}
        </span>
      </button>
    </li>
  );
}

export function EntryList({ folder, openId, onOpen }: EntryListProps): ReactElement {
  const query = usePages<Page<InboxRow>>(
    [INBOX_KEY, "folder", folder],
    (cursor) => call(api.inbox.$get({ query: { folder, cursor } })),
    REFRESH,
  );
  return (
    <Pages query={query} empty={<EmptyState icon={Inbox} {...EMPTY[folder]} />}>
      {(entries) => (
        <ul aria-label="Escalations">
          {entries.map((entry) => (
            <Row key={entry.id} entry={entry} isOpen={entry.id === openId} onOpen={() => onOpen(entry.id)} />
          ))}
        </ul>
      )}
    </Pages>
  );
}
