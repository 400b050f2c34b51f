import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { releaseHref } from "@/components/drafts/submitting/links";
import { releaseApi, useRollbackPreview } from "@/components/drafts/submitting/release-data";
import { useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import { SlowQuery } from "@/components/ui/slow-query";
import { listed } from "@/lib/domain/display";
import type { RollbackPreview } from "@/lib/shipping/releases/roll-back";
import { ComparisonList } from "./comparison-list";

export function RollbackDialog({ number, onClose }: { number: number; onClose: () => void }): ReactElement {
  const router = useRouter();
  const query = useRollbackPreview(number);
  const [acceptedFor, accept] = useState<RollbackPreview>();
  const accepted = acceptedFor !== undefined && acceptedFor === query.data;
  const mutation = useReviewAction(async (reason: string) => {
    const json = { live: query.data?.live ?? 0, reason, accepted: accepted ? query.data?.risks : [] };
    const release = await call(releaseApi.rollback.$post({ param: { number }, json })).catch(
      (error: unknown) => {
        // What is live, or what stands against it, may have moved. The reviewer has to read it again.
        void query.refetch();
        throw error;
      },
    );
    router.push(releaseHref(release.number));
    return `Release ${release.number} is live`;
  });
  return (
    <ReasonDialog
      danger
      shape="wide"
      title={`Roll back to release ${number}`}
      description="A new release restores its content at once, with no second reviewer. What it takes out stays as drafts, and needs a new approval to return."
      hint="Shown on the release, with your name."
      action="Roll back"
      blocked={!query.data || (query.data.risks.length > 0 && !accepted)}
      mutation={mutation}
      onClose={onClose}
    >
      <SlowQuery query={query} meanwhile={<JobProgress job={`rollback:${number}`} />}>
        {({ items, risks, left_out, live, ends_rollout, keeps_models }) => (
          <>
            <h3 className="font-medium">What changes from release {live}, which is live</h3>
            <ComparisonList items={items} coverage_lost={[]} />
            {ends_rollout && (
              <Notice>The rollout ends with it, and both of its sides get this content.</Notice>
            )}
            {left_out.length > 0 && (
              <Notice>Withdrawn versions stay out: {listed(left_out.map(({ name }) => name))}.</Notice>
            )}
            {keeps_models && (
              <Notice>
                Release {number} pins a model that the settings no longer have, so the live one stays.
              </Notice>
            )}
            {risks.length === 0 ? (
              <Notice tone="accent">
                No safeguard vanishes, and today's safety suite passes on the services that change.
              </Notice>
            ) : (
              <Notice tone="danger" title="What stands against it">
                <ul className="mb-2">
                  {[...new Set(risks)].map((risk) => (
                    <li key={risk}>{risk}</li>
                  ))}
                </ul>
                <Checkbox checked={accepted} onChange={(checked) => accept(checked ? query.data : undefined)}>
                  I accept these risks. They are recorded on the release.
                </Checkbox>
              </Notice>
            )}
          </>
        )}
      </SlowQuery>
    </ReasonDialog>
  );
}
