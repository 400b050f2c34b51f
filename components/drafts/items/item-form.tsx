import { Archive } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { DraftActions } from "@/components/drafts/draft-actions";
import { DraftNotices } from "@/components/drafts/draft-notices";
import { ReviewFeedback } from "@/components/drafts/review-feedback";
import { LiveState, SubmitButton } from "@/components/drafts/submitting/live-state";
import type { Draft } from "@/components/drafts/use-draft";
import { Badge } from "@/components/ui/badge";
import { PageHeader } from "@/components/ui/page";
import { CHANGE_KINDS } from "@/lib/domain/change";
import type { ItemContent } from "@/lib/workspace/items";

interface ItemFormProps<Content> {
  draft: Draft<Content>;
  parent: { label: string; href: string };
  newTitle: string;
  previewLabel: string;
  preview: ReactNode;
  children: ReactNode;
}

/** The frame of a service's or a persona's page: sections on the left, what they give on the right. */
export function ItemForm<Content extends ItemContent>(props: ItemFormProps<Content>): ReactElement {
  const { draft, parent, newTitle, previewLabel, preview, children } = props;
  const { id, version, content } = draft.saved;
  const kind = CHANGE_KINDS.find((one) => one === draft.kind);
  const item = kind && { kind, id };
  return (
    <>
      <PageHeader
        parent={parent}
        title={draft.content.name.trim() || content.name || newTitle}
        detail={
          <>
            {version > 0 && !item && <span className="text-xs">Version {version}</span>}
            {item && <LiveState {...item} />}
            {content.is_archived && <Badge icon={Archive}>Archived</Badge>}
          </>
        }
      >
        <DraftActions draft={draft} />
        {item && <SubmitButton {...item} dirty={draft.dirty} />}
      </PageHeader>
      <DraftNotices draft={draft} />
      {item && <ReviewFeedback {...item} />}
      <div className="flex min-h-0 flex-1">
        <div className="relative min-w-0 flex-3 overflow-y-auto pb-12">{children}</div>
        <aside
          aria-label={previewLabel}
          className="relative min-w-0 flex-2 overflow-y-auto border-l bg-canvas"
        >
          {preview}
        </aside>
      </div>
    </>
  );
}
