import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { CheckOutcome, faultsOf } from "@/components/drafts/submitting/blockers";
import { releaseHref, rolloutHref } from "@/components/drafts/submitting/links";
import { changeApi, useChangePreflight, useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { planOf, type Reach, ReachFields, reachOf } from "@/components/shipping/rollouts/reach-fields";
import { SlowQuery } from "@/components/ui/slow-query";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { whoGetsNewer } from "@/lib/domain/rollout";
import { someNames } from "@/lib/formats/wording";
import type { ChangePage } from "@/lib/shipping/review/change-page";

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
  const edited = change.items.filter(({ because_of }) => because_of.length === 0);
  const namesOf = (ships: boolean): string[] =>
    edited.filter((item) => shipping.has(keyOf(item)) === ships).map(({ name }) => name);
  const staying = namesOf(false);
  const preflight = useChangePreflight(change, staying.length > 0 ? ready : undefined);
  const [reach, setReach] = useState(reachOf(to));
  const plan = reach.to === "everyone" ? undefined : planOf(reach);
  const isReachable = reach.to === "everyone" || (plan !== undefined && !preflight.data?.unsplittable);
  const mutation = useReviewAction(async (note: string) => {
    const json = { note, items: ready, ...plan, audience: plan?.audience ?? undefined };
    const release = await call(changeApi.publication.$post({ param: { number }, json }));
    router.push((plan ? rolloutHref : releaseHref)(release.number));
    return `Release ${release.number} ${plan ? `serves ${whoGetsNewer(plan)}` : "is live"}`;
  });
  return (
    <ReasonDialog
      optional
      title={`Publish ${counted(ready.length, "item")}`}
      description="The tests run once more, and then all of it goes live or none of it does."
      label="Release note (optional)"
      hint="By default, the title of the change."
      action="Publish"
      blocked={!preflight.data || faultsOf(preflight.data).length > 0 || !isReachable}
      mutation={mutation}
      onClose={onClose}
    >
      <div className="wrap-anywhere">
        <p>Goes live: {someNames(namesOf(true))}.</p>
        {staying.length > 0 && <p className="text-muted">Stays in review: {someNames(staying)}.</p>}
      </div>
      <ReachFields reach={reach} preflight={preflight.data} onChange={setReach} />
      {mutation.isPending ? (
        <JobProgress job={`publication:${number}`} />
      ) : (
        <SlowQuery query={preflight} meanwhile={<JobProgress job={`checks:${change.number}`} />}>
          {(checked) => <CheckOutcome preflight={checked} />}
        </SlowQuery>
      )}
    </ReasonDialog>
  );
}
