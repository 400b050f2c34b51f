import type { ReactElement, ReactNode } from "react";
import { api, call } from "@/components/data/api";
import { Pages, usePages } from "@/components/data/pages";
import { Link } from "@/components/ui/link";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import type { TouchedConversation } from "@/db/decision-queries";
import type { Page } from "@/lib/domain/paging";
import { decisionsHref, INSIGHTS_KEY } from "./insights-data";

const PAGE = 200;

interface TouchedProps {
  query: { traffic?: string; behavior_id: string; version?: number };
  empty: ReactNode;
}

export function TouchedConversations({ query, empty }: TouchedProps): ReactElement {
  const pages = usePages<Page<TouchedConversation>>([INSIGHTS_KEY, "conversations", query], (cursor) =>
    call(api.insights.conversations.$get({ query: { ...query, limit: PAGE, cursor } })),
  );
  return (
    <Pages query={pages} empty={empty}>
      {(conversations) => (
        <Table aria-label="Conversations">
          <thead>
            <tr>
              <HeadCell>Conversation, on any service and at any time</HeadCell>
              <HeadCell className="w-28">Turns touched</HeadCell>
              <HeadCell className="w-44">First</HeadCell>
              <HeadCell className="w-44">Last</HeadCell>
            </tr>
          </thead>
          <tbody>
            {conversations.map(({ conversation_id, turns, first_at, last_at }) => (
              <tr key={conversation_id} className="hover:bg-canvas">
                <Cell>
                  <Link
                    href={decisionsHref({ traffic: query.traffic, conversation_id })}
                    className="font-medium hover:text-accent"
                  >
                    {conversation_id}
                  </Link>
                </Cell>
                <Cell className="tabular-nums">{turns}</Cell>
                <Cell className="text-muted text-xs">
                  <When at={first_at} />
                </Cell>
                <Cell className="text-muted text-xs">
                  <When at={last_at} />
                </Cell>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Pages>
  );
}
