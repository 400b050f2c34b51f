"use client";

import { Archive } from "lucide-react";
import { type ReactElement, useState } from "react";
import { appliedServices } from "@/components/behaviors/editor-props";
import { FindingsBadge } from "@/components/behaviors/findings/findings-badge";
import { DraftQueue } from "@/components/behaviors/import/draft-queue";
import { NotesSection } from "@/components/behaviors/workbench/notes-section";
import { StartBar } from "@/components/behaviors/workbench/start/start-bar";
import { useWorkspace } from "@/components/data/workspace";
import { DraftActions } from "@/components/drafts/draft-actions";
import { DraftNotices } from "@/components/drafts/draft-notices";
import { ReviewFeedback } from "@/components/drafts/review-feedback";
import { LiveState, SubmitButton } from "@/components/drafts/submitting/live-state";
import { useDraft } from "@/components/drafts/use-draft";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { LoadingState, QueryState } from "@/components/ui/query-state";
import type { Behavior } from "@/lib/domain/behavior";
import { type Item, inUse, type Workspace } from "@/lib/domain/snapshot";
import { DetailsSection, NameField } from "./details-section";
import { InstructionSection } from "./instruction-section";
import { MissingBehavior } from "./missing-behavior";
import { RawView } from "./raw-view";
import { AddRule, RuleSections } from "./rules/rule-sections";
import { useRules } from "./rules/use-rules";
import { SidePanel } from "./side-panel";
import { SpectrumSection } from "./spectrum-section";
import { ThresholdSection } from "./threshold-section";
import { TriggersSection } from "./triggers-section";

export function Editor({
  behavior,
  workspace,
}: {
  behavior: Item<Behavior>;
  workspace: Workspace;
}): ReactElement {
  const draft = useDraft("behaviors", behavior);
  const { content, saved } = draft;
  const props = { draft, workspace };
  const rules = useRules(draft);
  const [serviceId, setServiceId] = useState("");
  const services = inUse(workspace.services);
  const service = services.find(({ id }) => id === serviceId) ?? appliedServices(props)[0] ?? services[0];

  function unarchive(): void {
    draft.update({ is_archived: false });
    draft.save("Restored from the archive");
  }

  return (
    <>
      <PageHeader
        parent={{ label: "Library", href: "/behaviors" }}
        title={content.name.trim() || (saved.version === 0 ? "New behavior" : saved.content.name)}
        detail={
          <>
            {saved.version > 0 && <span title={`Version ${saved.version}`}>v{saved.version}</span>}
            <LiveState kind="behaviors" id={saved.id} />
            {!content.is_active && <Badge>Switched off</Badge>}
            <FindingsBadge {...props} />
          </>
        }
      >
        <DraftActions draft={draft} />
        <SubmitButton kind="behaviors" id={saved.id} dirty={draft.dirty} />
      </PageHeader>
      <DraftQueue {...props} />
      <DraftNotices draft={draft} />
      <ReviewFeedback kind="behaviors" id={saved.id} />
      {saved.content.is_archived && (
        <Notice
          tone="warning"
          icon={Archive}
          className="rounded-none border-b px-5"
          actions={
            <Button size="sm" onClick={unarchive}>
              {draft.dirty ? "Restore and save" : "Restore"}
            </Button>
          }
        >
          This behavior is archived, so it never fires.
        </Notice>
      )}
      <div className="grid min-h-0 flex-1 grid-cols-[minmax(28rem,1fr)_minmax(0,min(46%,44rem))]">
        <div className="relative overflow-y-auto">
          {/* The instruction takes what room is left, short of a glimpse of what follows. */}
          <div className="flex min-h-[calc(100%-2.75rem)] flex-col border-b">
            <StartBar {...props} />
            <NameField {...props} />
            <TriggersSection {...props} service={service} />
            <SpectrumSection {...props} />
            <InstructionSection {...props} />
          </div>
          <DetailsSection {...props} />
          <RuleSections {...props} rules={rules} />
          <AddRule rules={rules} />
          <NotesSection {...props} />
          <ThresholdSection {...props} />
          <RawView draft={draft} />
        </div>
        <SidePanel {...props} service={service} onService={setServiceId} />
      </div>
    </>
  );
}

export function SavedBehavior({ id }: { id: string }): ReactElement {
  const query = useWorkspace();
  return (
    <QueryState query={query}>
      {(workspace) => {
        const behavior = workspace.behaviors.find((item) => item.id === id);
        if (behavior) return <Editor key={id} behavior={behavior} workspace={workspace} />;
        return query.isFetching ? <LoadingState /> : <MissingBehavior id={id} />;
      }}
    </QueryState>
  );
}
