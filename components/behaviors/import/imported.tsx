import { CircleCheck } from "lucide-react";
import { type ReactElement, useState } from "react";
import { INCOMPLETE_HREF } from "@/components/data/library-url";
import { useWorkspace } from "@/components/data/workspace";
import { useItemStates } from "@/components/drafts/submitting/review-data";
import { SubmitDialog } from "@/components/drafts/submitting/submit-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import type { EntryKind } from "@/lib/authoring/imports/entry";
import type { SavedEntry } from "@/lib/authoring/imports/run-import";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { isIncomplete } from "@/lib/quality/checks/incomplete";
import { queueHref } from "./draft-queue";
import { countByKind, NOUNS } from "./wording";

const PAGES: Partial<Record<EntryKind, string>> = {
  services: "/services",
  personas: "/personas",
  behaviors: "/behaviors",
  scenarios: "/scenarios",
  conversations: "/playground",
};

export function Imported({ saved, onMore }: { saved: SavedEntry[]; onMore: () => void }): ReactElement {
  const ids = new Set(saved.filter(({ kind }) => kind === "behaviors").map(({ id }) => id));
  const incomplete =
    useWorkspace().data?.behaviors.filter((item) => ids.has(item.id) && isIncomplete(item)) ?? [];
  const [first] = incomplete;
  const [isSubmitting, setIsSubmitting] = useState(false);
  const keys = new Set(saved.map(({ kind, id }) => `${kind}/${id}`));
  const drafts =
    useItemStates().data?.items.filter((item) => item.state === "draft" && keys.has(keyOf(item))) ?? [];
  const gaps = first ? ` ${counted(incomplete.length, "behavior")} cannot be published until completed.` : "";
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <EmptyState
        icon={CircleCheck}
        title={`Imported ${countByKind(saved)}`}
        description={`What is live has not changed.${gaps}`}
      >
        {first && (
          <ButtonLink variant="primary" href={incomplete.length > 1 ? INCOMPLETE_HREF : queueHref(first.id)}>
            Complete the drafts
          </ButtonLink>
        )}
        {!first && drafts.length > 0 && (
          <Button variant="primary" onClick={() => setIsSubmitting(true)}>
            Submit {counted(drafts.length, "draft")}…
          </Button>
        )}
        {ids.size > 0 && <ButtonLink href="/behaviors?sort=updated">Open the library</ButtonLink>}
        <Button onClick={onMore}>Import more</Button>
      </EmptyState>
      {isSubmitting && <SubmitDialog drafts={drafts} onClose={() => setIsSubmitting(false)} />}
      <div className="mx-auto flex max-w-xl flex-col px-5 pb-6">
        <Paged entries={saved.filter(({ kind }) => PAGES[kind])} size={12}>
          {(shown) => (
            <ul aria-label="Imported" className="divide-y border-y empty:hidden">
              {shown.map(({ kind, id, name }) => (
                <li key={`${kind}/${id}`} className="flex items-baseline gap-3 py-1.5">
                  <span className="w-22 shrink-0 text-faint text-xs first-letter:uppercase">
                    {NOUNS[kind]}
                  </span>
                  <Link
                    href={`${PAGES[kind]}/${encodeURIComponent(id)}`}
                    className="truncate font-medium hover:text-accent"
                  >
                    {name}
                  </Link>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </div>
    </div>
  );
}
