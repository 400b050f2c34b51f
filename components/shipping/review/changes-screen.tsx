"use client";

import type { ReactElement } from "react";
import { useItemStates, useQueue } from "@/components/drafts/submitting/review-data";
import { RolloutNotice } from "@/components/shipping/rollouts/rollout-notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import { DraftsTab, looseDrafts } from "./drafts-tab";
import { Queue } from "./queue";

function Counted({ label, count }: { label: string; count: number | undefined }): ReactElement {
  return (
    <>
      {label} <span className="text-faint text-xs tabular-nums">{count}</span>
    </>
  );
}

export function ChangesScreen(): ReactElement {
  const [asked, show] = useQueryValue("tab");
  const states = useItemStates();
  const drafts = states.data && looseDrafts(states.data.items);
  const open = useQueue("open").data;
  const tabs = [
    {
      value: "queue",
      label: <Counted label="In review" count={open?.length} />,
      content: <Queue state="open" />,
    },
    {
      value: "drafts",
      label: <Counted label="Drafts" count={drafts?.length} />,
      content: <QueryState query={states}>{() => <DraftsTab drafts={drafts ?? []} />}</QueryState>,
    },
    { value: "published", label: "Published", content: <Queue state="published" /> },
    { value: "withdrawn", label: "Withdrawn", content: <Queue state="withdrawn" /> },
  ];
  return (
    <>
      <PageHeader title="Changes" explain={["Change", "Draft", "Protected", "Release"]} />
      <RolloutNotice />
      <Tabs
        label="Changes"
        tabs={tabs}
        value={tabs.find(({ value }) => value === asked)?.value ?? "queue"}
        onChange={show}
        className="flex-1"
        listClassName="px-5"
        panelClassName="relative flex-col overflow-y-auto -outline-offset-2 data-[state=active]:flex"
      />
    </>
  );
}
