"use client";

import { Columns2, Rocket } from "lucide-react";
import type { ReactElement } from "react";
import { DRAFTS_HREF } from "@/components/drafts/submitting/links";
import { useReleases } from "@/components/drafts/submitting/release-data";
import { RolloutNotice } from "@/components/shipping/rollouts/rollout-notice";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import { IncidentButton } from "./incident-button";
import { ReleaseTable } from "./release-table";
import { RiskGrid } from "./risk-grid";

function NothingLive(): ReactElement {
  return (
    <EmptyState
      icon={Rocket}
      title="Nothing is live yet"
      description="Production reads only releases. Submit your drafts as a change, and publish it."
    >
      <ButtonLink variant="primary" href={DRAFTS_HREF}>
        See the drafts
      </ButtonLink>
    </EmptyState>
  );
}

export function ReleasesScreen(): ReactElement {
  const [asked, show] = useQueryValue("tab");
  const query = useReleases();
  const [live, previous] = query.data ?? [];
  const history = (
    <QueryState query={query}>
      {(releases) => (live ? <ReleaseTable releases={releases} /> : <NothingLive />)}
    </QueryState>
  );
  return (
    <>
      <PageHeader title="Releases" explain={["Release", "Safeguard", "Known gap"]}>
        {previous && (
          <ButtonLink icon={Columns2} href="/releases/compare">
            Compare
          </ButtonLink>
        )}
        {live && <IncidentButton release={live} />}
      </PageHeader>
      <RolloutNotice />
      <Tabs
        label="Releases"
        tabs={[
          { value: "history", label: "History", content: history },
          { value: "risks", label: "Risks by service", content: <RiskGrid /> },
        ]}
        value={asked === "risks" ? "risks" : "history"}
        onChange={show}
        className="flex-1"
        listClassName="px-5"
        panelClassName="relative flex-col overflow-auto -outline-offset-2 data-[state=active]:flex"
      />
    </>
  );
}
