import { Inbox } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { usePerson } from "@/components/data/session";
import { RiskBadge, StatusBadge } from "@/components/drafts/submitting/badges";
import { changeHref, DRAFTS_HREF } from "@/components/drafts/submitting/links";
import { useQueue } from "@/components/drafts/submitting/review-data";
import { describeReasons } from "@/components/drafts/submitting/wording";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { When } from "@/components/ui/when";
import { type ChangeInfo, keyOf } from "@/lib/domain/change";
import { listed } from "@/lib/domain/display";
import type { QueueEntry } from "@/lib/shipping/review/queue";

const ITEMS_SHOWN = 3;
const YOUR_TURN = { review: "Yours to review", revise: "Yours to revise", publish: "Yours to publish" };
const NONE = {
  open: "Nothing is in review",
  published: "No change has been published",
  withdrawn: "No change has been withdrawn",
};

function Entry({ entry }: { entry: QueueEntry }): ReactElement {
  const { number, title, author, created_at, state, status, risk, awaits_you, reviewer, items, releases } =
    entry;
  const isAsked = usePerson()?.email === reviewer && awaits_you === "review";
  const services = [...new Set(items.flatMap((item) => item.services.map(({ name }) => name)))];
  const awaiting = items.filter((item) => item.status === "awaiting").length;
  return (
    <li className="relative flex gap-x-4 gap-y-1.5 max-md:flex-wrap border-b px-5 py-3 hover:bg-canvas">
      {state === "open" && (
        <div className="w-22 shrink-0">
          <RiskBadge risk={risk} />
        </div>
      )}
      <div className="min-w-0 flex-1 max-md:order-last max-md:basis-full">
        <Link
          href={changeHref(number)}
          className="block truncate font-medium after:absolute after:inset-0 hover:text-accent"
        >
          {title}
        </Link>
        <p className="md:truncate text-faint text-xs">
          Change {number} · {author} · <When ago at={created_at} />
          {reviewer && status === "awaiting" && !isAsked && ` · Asked of ${reviewer}`}
          {services.length > 0 && ` · ${services.join(", ")}`}
          {releases.length > 0 && ` · In release ${listed(releases.map(String))}`}
        </p>
        <ul className="mt-1.5 text-muted text-xs empty:hidden">
          {items.slice(0, ITEMS_SHOWN).map((item) => (
            <li key={keyOf(item)} className="wrap-anywhere">
              <span className="font-medium text-ink">{item.name}</span> · {describeReasons(item)}
            </li>
          ))}
          {items.length > ITEMS_SHOWN && (
            <li>
              And {items.length - ITEMS_SHOWN} more. In all, {awaiting} of {items.length} await review.
            </li>
          )}
        </ul>
      </div>
      <div className="flex shrink-0 gap-x-2 gap-y-1 max-md:items-center md:flex-col md:items-end">
        <StatusBadge status={status} />
        {awaits_you && (
          <p className="font-medium text-accent text-xs">
            {isAsked ? "You were asked" : YOUR_TURN[awaits_you]}
          </p>
        )}
      </div>
    </li>
  );
}

export function Queue({ state }: { state: ChangeInfo["state"] }): ReactNode {
  return (
    <QueryState query={useQueue(state)}>
      {(entries) =>
        entries.length === 0 ? (
          <EmptyState
            icon={Inbox}
            title={NONE[state]}
            description="Saved edits stay drafts until they are submitted as a change and published."
          >
            <ButtonLink href={DRAFTS_HREF}>See the drafts</ButtonLink>
          </EmptyState>
        ) : (
          <Paged entries={entries} size={100}>
            {(shown) => (
              <ul aria-label="Changes">
                {shown.map((entry) => (
                  <Entry key={entry.number} entry={entry} />
                ))}
              </ul>
            )}
          </Paged>
        )
      }
    </QueryState>
  );
}
