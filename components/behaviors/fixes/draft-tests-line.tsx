import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call } from "@/components/data/api";
import type { Draft } from "@/components/drafts/use-draft";
import { useSettled } from "@/components/drafts/use-settled";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import type { Behavior } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { withName } from "@/lib/domain/edits";
import type { DraftTests } from "@/lib/quality/test-sets/report";
import { PreviewLine } from "./offer-card";
import { OutcomeList } from "./outcome-list";
import { on, TESTS_KEY, testsApi, testsHref } from "./tests-data";

const TYPING_PAUSE_MS = 600;

interface DraftTestsLineProps {
  draft: Draft<Behavior>;
  service: { id: string };
}

/** How a behavior's tests stand while it is edited. */
export function DraftTestsLine({ draft, service }: DraftTestsLineProps): ReactNode {
  const json = { behavior: draft.saved.id, content: withName(useSettled(draft.content, TYPING_PAUSE_MS)) };
  const { data } = useQuery<DraftTests>({
    queryKey: [...TESTS_KEY, service.id, "draft", json],
    queryFn: ({ signal }) => call(testsApi.draft.$post({ ...on(service.id), json }, { init: { signal } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!data) return null;
  const { own, right, takes, fixes, breaks, learnt } = data;
  return (
    <section aria-label="Its tests" className="shrink-0 border-t px-4 py-1.5 text-xs">
      <Link
        href={testsHref(service.id, own + takes > 0 ? { behavior: draft.saved.id } : {})}
        className="font-medium hover:text-accent"
      >
        {own === 0 ? "It has no tests yet" : `Tests: ${right} of ${own} right`}
        {takes > 0 && `. It wrongly fires on ${counted(takes, "other test")}`}
      </Link>
      {fixes.length + breaks.length + learnt.length > 0 && (
        <Fold
          summary={
            <span>
              Your unsaved edit: <PreviewLine preview={data} />
            </span>
          }
        >
          <OutcomeList label="Changed tests" outcomes={[...breaks, ...fixes, ...learnt]} />
        </Fold>
      )}
    </section>
  );
}
