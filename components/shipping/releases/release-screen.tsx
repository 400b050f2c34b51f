"use client";

import { Download, MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { saveFile } from "@/components/data/save-file";
import {
  changeHref,
  comparisonHref,
  playgroundHref,
  rolloutHref,
} from "@/components/drafts/submitting/links";
import { useRelease, useReleaseContent, useReleases } from "@/components/drafts/submitting/release-data";
import { describeModels } from "@/components/drafts/submitting/wording";
import { RolloutNotice } from "@/components/shipping/rollouts/rollout-notice";
import { Button, ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader, Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { When } from "@/components/ui/when";
import { listed } from "@/lib/domain/display";
import type { ReleasePage } from "@/lib/shipping/releases/history";
import { ComparisonList } from "./comparison-list";
import { IncidentButton } from "./incident-button";
import { ReleaseContents } from "./release-contents";
import { ReleaseRecord } from "./release-record";
import { LiveBadge } from "./release-table";
import { releaseReport } from "./report";

function ReportButton({ page }: { page: ReleasePage }): ReactElement {
  const content = useReleaseContent(page.number).data;
  const releases = useReleases().data;
  function download(): void {
    if (!content || !releases) return;
    const report = new Blob([releaseReport(page, content, releases)], { type: "text/html" });
    saveFile(report, `release-${page.number}.html`);
  }
  return (
    <Button icon={Download} disabled={!content || !releases} onClick={download}>
      Download report
    </Button>
  );
}

function Facts({
  author,
  created_at,
  replaced_at,
  change,
  rollout,
  models,
  engine,
  hash,
}: ReleasePage): ReactElement {
  return (
    <dl className="wrap-anywhere px-5 py-4 [&>dd]:mb-3 [&>dt]:text-muted [&>dt]:text-xs">
      <dt>Published by</dt>
      <dd>{author}</dd>
      <dt>Live from</dt>
      <dd>
        <When at={created_at} />
      </dd>
      <dt>Until</dt>
      <dd>{replaced_at ? <When at={replaced_at} /> : "Now"}</dd>
      {change !== null && (
        <>
          <dt>Submitted as</dt>
          <dd>
            <Link href={changeHref(change)} className="text-accent hover:underline">
              Change {change}
            </Link>
          </dd>
        </>
      )}
      {rollout && (
        <>
          <dt>Rollout</dt>
          <dd>
            <Link href={rolloutHref(rollout.number)} className="text-accent hover:underline">
              Its {rollout.side} side
            </Link>
          </dd>
        </>
      )}
      <dt>Models</dt>
      <dd>{describeModels(models)}</dd>
      <dt>Engine</dt>
      <dd>Version {engine}</dd>
      {replaced_at === null && (
        <>
          <dt>Bundles</dt>
          <dd>
            <Link href="/connect?with=bundle" className="text-accent hover:underline">
              Get a service's signed file
            </Link>
          </dd>
        </>
      )}
      <dt>Content hash</dt>
      <dd className="font-mono text-xs">{hash}</dd>
    </dl>
  );
}

function Body({ page }: { page: ReleasePage }): ReactElement {
  const { number, follows, note, holds_withdrawn } = page;
  const compare = number > 1 && (
    <ButtonLink size="sm" href={comparisonHref(follows, number)}>
      Compare with another
    </ButtonLink>
  );
  return (
    <div className="flex min-h-0 flex-1">
      <div className="relative min-w-0 flex-1 overflow-y-auto pb-12">
        <p className="wrap-anywhere whitespace-pre-wrap border-b px-5 py-3 font-medium">{note}</p>
        {holds_withdrawn.length > 0 && (
          <Notice
            tone="danger"
            title="It holds a version that has since been withdrawn"
            className="mx-5 mt-4"
          >
            Whatever still runs this release runs{" "}
            {listed(holds_withdrawn.map(({ name, version }) => `${name} v${version}`))}.
          </Notice>
        )}
        <ReleaseRecord {...page} />
        <Section title="What changed" actions={compare}>
          <ComparisonList {...page} />
        </Section>
        <Section title="Contents">
          <QueryState query={useReleaseContent(number)}>
            {(release) => <ReleaseContents release={release} />}
          </QueryState>
        </Section>
      </div>
      <aside
        aria-label="About this release"
        className="w-60 xl:w-72 shrink-0 overflow-y-auto border-l bg-canvas"
      >
        <Facts {...page} />
      </aside>
    </div>
  );
}

export function ReleaseScreen({ number }: { number: number }): ReactElement {
  const query = useRelease(number);
  const page = query.data;
  return (
    <>
      <PageHeader
        parent={{ label: "Releases", href: "/releases" }}
        title={`Release ${number}`}
        detail={page?.replaced_at === null && <LiveBadge rollout={page.rollout} />}
      >
        {page && (
          <>
            <ButtonLink icon={MessagesSquare} href={playgroundHref(`release:${number}`)}>
              Open in playground
            </ButtonLink>
            <ReportButton page={page} />
            <IncidentButton release={page} />
          </>
        )}
      </PageHeader>
      {page?.rollout?.is_open && <RolloutNotice />}
      <QueryState query={query}>{(loaded) => <Body page={loaded} />}</QueryState>
    </>
  );
}
