"use client";

import type { ReactElement, ReactNode } from "react";
import { RiskBadge, StatusBadge } from "@/components/drafts/submitting/badges";
import { itemHref, releaseHref } from "@/components/drafts/submitting/links";
import { useChange } from "@/components/drafts/submitting/review-data";
import { KIND_NAMES } from "@/components/drafts/submitting/wording";
import { RolloutNotice } from "@/components/shipping/rollouts/rollout-notice";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader, Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { When } from "@/components/ui/when";
import { keyOf } from "@/lib/domain/change";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { Activity } from "./activity";
import { AskReviewer } from "./ask-reviewer";
import { ChangeActions } from "./change-actions";
import { GateSummary } from "./gate-summary";
import { OpenChange } from "./open-change";

/** What is no longer under review. */
function Settled({ state, entries }: ChangePage): ReactNode {
  const settled = entries.filter(({ released_in }) => state !== "open" || released_in !== null);
  if (settled.length === 0) return null;
  return (
    <Section title={state === "open" ? "Already published" : "What it held"}>
      <ul className="divide-y rounded-lg border">
        {settled.map((entry) => (
          <li key={`${keyOf(entry)} ${entry.released_in}`} className="flex items-center gap-2 px-3 py-1.5">
            <Link href={itemHref(entry)} className="truncate font-medium hover:text-accent">
              {entry.name}
            </Link>
            <span className="mr-auto text-faint text-xs">{KIND_NAMES[entry.kind]}</span>
            {entry.released_in === null ? (
              <span className="text-faint text-xs">Not published</span>
            ) : (
              <Link
                href={releaseHref(entry.released_in)}
                className="shrink-0 text-accent text-xs hover:underline"
              >
                Release {entry.released_in}
              </Link>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Body({ change }: { change: ChangePage }): ReactElement {
  const isUnderReview = change.items.length > 0;
  return (
    <div className="relative min-h-0 flex-1 max-lg:overflow-y-auto lg:flex">
      <div className="relative min-w-0 flex-1 lg:overflow-y-auto lg:pb-12">
        <div className="wrap-anywhere flex flex-col gap-1 border-b px-5 py-3">
          <p className="text-muted text-xs">
            Change {change.number} · {change.author} · <When at={change.created_at} />
          </p>
          <p className="whitespace-pre-wrap empty:hidden">{change.description}</p>
        </div>
        {change.status === "empty" && (
          <Notice className="m-5">
            Every draft in this change is now the same as what is live. You can withdraw it.
          </Notice>
        )}
        {isUnderReview && <OpenChange change={change} />}
        <Settled {...change} />
      </div>
      <aside
        aria-label="Progress"
        className="relative shrink-0 bg-canvas max-lg:border-t lg:w-72 lg:overflow-y-auto lg:border-l xl:w-80"
      >
        {isUnderReview && <GateSummary change={change} />}
        <AskReviewer change={change} />
        <Activity change={change} />
      </aside>
    </div>
  );
}

export function ChangeScreen({ number }: { number: number }): ReactElement {
  const query = useChange(number);
  const change = query.data;
  const detail = change && (
    <>
      {change.items.length > 0 && <RiskBadge risk={change.risk} />}
      <StatusBadge status={change.status} />
    </>
  );
  return (
    <>
      <PageHeader
        parent={{ label: "Changes", href: "/changes" }}
        title={change?.title ?? `Change ${number}`}
        detail={detail}
      >
        {change && <ChangeActions change={change} />}
      </PageHeader>
      <RolloutNotice />
      <QueryState query={query}>{(loaded) => <Body change={loaded} />}</QueryState>
    </>
  );
}
