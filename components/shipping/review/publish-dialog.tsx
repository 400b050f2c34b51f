import { useRouter } from "next/navigation";
import { type ReactElement, type ReactNode, useState } from "react";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { CheckOutcome, faultsOf } from "@/components/drafts/submitting/blockers";
import { FieldList } from "@/components/drafts/submitting/field-list";
import { releaseHref, rolloutHref } from "@/components/drafts/submitting/links";
import { changeApi, useChangePreflight, useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { planOf, type Reach, ReachFields, reachOf } from "@/components/shipping/rollouts/reach-fields";
import { Notice } from "@/components/ui/notice";
import { SlowQuery } from "@/components/ui/slow-query";
import { isEdited, keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { whoGetsNewer } from "@/lib/domain/rollout";
import { someNames } from "@/lib/formats/wording";
import type { ReviewItem } from "@/lib/shipping/review/assess";
import type { ChangePage } from "@/lib/shipping/review/change-page";

/** The checks are of the latest drafts, which may not be those that the page showed. */
function EditedSince({ seen, checked }: Record<"seen" | "checked", readonly ReviewItem[]>): ReactNode {
  const versions = new Map(seen.map((item) => [keyOf(item), item.after]));
  return checked.map((item) => {
    const before = versions.get(keyOf(item));
    if (before?.hash === item.after.hash) return null;
    return (
      <Notice
        key={keyOf(item)}
        tone="warning"
        title={`${item.name} was ${before ? "edited" : "added"} meanwhile`}
      >
        <FieldList kind={item.kind} before={before?.content ?? null} after={item.after.content} />
      </Notice>
    );
  });
}

/** Ships what is cleared. A part is checked on its own, since it may not pass without the rest. */
export function PublishDialog({
  change: current,
  to,
  onClose,
}: {
  change: ChangePage;
  /** What is chosen at first. */
  to: Reach["to"];
  onClose: () => void;
}): ReactElement {
  const router = useRouter();
  const [change] = useState(current);
  const { number, ready } = change;
  const shipping = new Set(ready.map(keyOf));
  const edited = change.items.filter(isEdited);
  const staying = edited.filter((item) => !shipping.has(keyOf(item))).map(({ name }) => name);
  const items = staying.length > 0 ? ready : undefined;
  const preflight = useChangePreflight(change, items);
  const going = preflight.data?.items.filter(isEdited) ?? edited.filter((item) => shipping.has(keyOf(item)));
  const isPassed = preflight.isSuccess && !preflight.isFetching && faultsOf(preflight.data).length === 0;
  const [reach, setReach] = useState(reachOf(to));
  const plan = reach.to === "everyone" ? undefined : planOf(reach);
  const isReachable = reach.to === "everyone" || (plan !== undefined && !preflight.data?.unsplittable);
  const mutation = useReviewAction(async (note: string) => {
    const json = { note, items, hash: preflight.data?.hash, ...plan, audience: plan?.audience ?? undefined };
    const release = await call(changeApi.publication.$post({ param: { number }, json }));
    router.push((plan ? rolloutHref : releaseHref)(release.number));
    return `Release ${release.number} ${plan ? `serves ${whoGetsNewer(plan)}` : "is live"}`;
  });
  return (
    <ReasonDialog
      optional
      title={`Publish ${counted(going.length, "item")}`}
      description="The tests run once more, and then all of it goes live or none of it does."
      label="Release note (optional)"
      hint="By default, the title of the change."
      action="Publish"
      blocked={!isPassed || !isReachable}
      mutation={mutation}
      onClose={onClose}
    >
      <div className="wrap-anywhere">
        <p>Goes live: {someNames(going.map(({ name }) => name))}.</p>
        {staying.length > 0 && <p className="text-muted">Stays in review: {someNames(staying)}.</p>}
      </div>
      <EditedSince seen={edited} checked={going} />
      <ReachFields reach={reach} preflight={preflight.data} onChange={setReach} />
      {mutation.isPending || preflight.isFetching ? (
        <JobProgress job={`${mutation.isPending ? "publication" : "checks"}:${number}`} />
      ) : (
        <SlowQuery query={preflight} meanwhile={<JobProgress job={`checks:${change.number}`} />}>
          {(checked) => <CheckOutcome preflight={checked} />}
        </SlowQuery>
      )}
    </ReasonDialog>
  );
}
