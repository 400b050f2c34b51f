import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { Waiting } from "@/components/data/job-progress";
import { CoverageLost } from "@/components/drafts/submitting/blockers";
import { FieldList } from "@/components/drafts/submitting/field-list";
import { releaseHref } from "@/components/drafts/submitting/links";
import {
  useReleaseContent,
  useReleases,
  useWithdrawalPreview,
  withdrawalApi,
} from "@/components/drafts/submitting/release-data";
import { useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { SlowQuery } from "@/components/ui/slow-query";
import { inUse } from "@/lib/domain/snapshot";
import { someNames } from "@/lib/formats/wording";
import type { WithdrawalPreview } from "@/lib/shipping/releases/withdraw";

const TAKEN_BACK = { rollback: "rolled back", rollout_ended: "its rollout was ended" };
const NOTHING = "nothing";

interface ConsequencesProps {
  preview: WithdrawalPreview;
  /** Null for no substitute, and undefined while there is neither a choice nor a default. */
  version: number | null | undefined;
  onVersion: (version: number | null) => void;
}

function Consequences({ preview, version, onVersion }: ConsequencesProps): ReactElement {
  const { behavior, substitutes, dependent_cases, rollout, needs_choice } = preview;
  const substitute = substitutes.find((earlier) => earlier.version === version);
  const lost = (substitute ?? preview).coverage_lost;
  return (
    <>
      {substitutes.length === 0 ? (
        <p className="text-muted">It has no earlier released version that could stand in.</p>
      ) : (
        <Field
          label="In its place"
          hint={
            needs_choice ? "Each version that could keep this safeguard running was taken back." : undefined
          }
        >
          {(control) => (
            <Select
              {...control}
              options={[
                ...(version === undefined ? [{ value: "", label: "Choose…" }] : []),
                { value: NOTHING, label: "Nothing" },
                ...substitutes.map(({ version, taken_back }) => ({
                  value: String(version),
                  label: `Its earlier version ${version}${taken_back ? ` (${TAKEN_BACK[taken_back]})` : ""}`,
                })),
              ]}
              value={version === null ? NOTHING : String(version ?? "")}
              onChange={(chosen) => onVersion(chosen === NOTHING ? null : Number(chosen))}
            />
          )}
        </Field>
      )}
      {substitute && (
        <Fold summary="How that version differs from the live one">
          <FieldList kind="behaviors" before={behavior.content} after={substitute.content} />
        </Fold>
      )}
      {rollout && (
        <Notice>
          This reaches both sides of the rollout.
          {rollout.older_version !== null &&
            rollout.older_version !== version &&
            ` Version ${rollout.older_version}, on the older side, leaves too.`}
        </Notice>
      )}
      {lost.length > 0 ? (
        <CoverageLost lost={lost} />
      ) : (
        <Notice>No service loses a safeguard or an override.</Notice>
      )}
      {!substitute && dependent_cases.length > 0 && (
        <Notice tone="warning" title="Safety cases that expect it will fail">
          {someNames(dependent_cases.map(({ name }) => `“${name}”`))}. They hold up their service's next
          release until a fixed version is approved.
        </Notice>
      )}
    </>
  );
}

interface WithdrawDialogProps {
  live: number;
  /** The id of the one that is chosen at first, or empty. */
  behavior: string;
  onClose: () => void;
}

export function WithdrawDialog({ live, behavior: asked, onClose }: WithdrawDialogProps): ReactElement {
  const router = useRouter();
  const content = useReleaseContent(live);
  const olderSide = useReleases().data?.find(({ rollout }) => rollout?.is_open && rollout.side === "older");
  const older = useReleaseContent(olderSide?.number ?? live);
  const [{ id, chosen }, choose] = useState<{ id: string; chosen?: number | null }>({ id: asked });
  const query = useWithdrawalPreview(id);
  const byDefault = query.data?.needs_choice ? undefined : query.data?.default_substitute;
  const substitute_version = chosen === undefined ? byDefault : chosen;
  const mutation = useReviewAction(async (reason: string) => {
    const json = { version: query.data?.behavior.version ?? 0, reason, substitute_version };
    const release = await call(withdrawalApi.$post({ param: { id: encodeURIComponent(id) }, json }));
    router.push(releaseHref(release.number));
    return `Release ${release.number} is live`;
  });
  const sides = [older.data, content.data].flatMap((side) => inUse(side?.behaviors ?? []));
  const options = [...new Map(sides.map((behavior) => [behavior.id, behavior])).values()]
    .map((behavior) => ({ value: behavior.id, label: `${behavior.content.name} (v${behavior.version})` }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <ReasonDialog
      danger
      title="Withdraw a behavior"
      description="For an incident. It leaves production at once, with no tests and no second reviewer, and this version is barred for good."
      hint="Shown on the release, with your name."
      action="Withdraw now"
      blocked={!query.data || substitute_version === undefined}
      mutation={mutation}
      onClose={onClose}
    >
      <ChoiceField
        label="Behavior"
        none="Choose…"
        options={options}
        value={id || null}
        onChange={(picked) => choose({ id: picked ?? "" })}
      />
      {content.error && <Notice tone="danger">{content.error.message}</Notice>}
      {id && (
        <SlowQuery query={query} meanwhile={<Waiting doing="Working out what would be lost" />}>
          {(preview) => (
            <Consequences
              preview={preview}
              version={substitute_version}
              onVersion={(version) => choose({ id, chosen: version })}
            />
          )}
        </SlowQuery>
      )}
    </ReasonDialog>
  );
}
