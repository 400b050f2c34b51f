import { Check } from "lucide-react";
import { type ReactElement, useState } from "react";
import { OutcomeList } from "@/components/behaviors/fixes/outcome-list";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { RiskBadge } from "@/components/drafts/submitting/badges";
import { CheckOutcome } from "@/components/drafts/submitting/blockers";
import { changeApi, useChangePreflight, useReviewAction } from "@/components/drafts/submitting/review-data";
import { describeReasons } from "@/components/drafts/submitting/wording";
import { useOverrideEvidence } from "@/components/quality/tests/override-evidence";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import { SlowQuery } from "@/components/ui/slow-query";
import { type Decision, keyOf } from "@/lib/domain/change";
import { counted, listed } from "@/lib/domain/display";
import type { ChangePage, PageItem } from "@/lib/shipping/review/change-page";
import { usePointers } from "./gate-summary";

const WORDING: Record<Decision, { action: string; label: string; done: string; effect: string }> = {
  approved: {
    action: "Approve",
    label: "Why is it safe?",
    done: "Approved",
    effect: "The approval holds for this exact content. Any edit voids it.",
  },
  changes_requested: {
    action: "Ask for changes",
    label: "What has to change?",
    done: "Changes requested",
    effect:
      "It cannot be published, in this change or another, until it is edited and approved, or you change your verdict.",
  },
  rejected: {
    action: "Reject",
    label: "Why is it rejected?",
    done: "Rejected",
    effect:
      "This content cannot be published, in this change or another, whoever else approves it, unless you change your verdict. An edit of it needs approval.",
  },
};

export function canJudge({ you, status }: PageItem): boolean {
  return (you === "reviewer" || you === "self_approval") && status !== "barred";
}

/** The items are as they were at the click, so that a verdict never lands on content that came later. */
interface Judging {
  decision: Decision;
  items: readonly PageItem[];
}

/** The evidence lies below the items, so an approval repeats how it stands. */
function Evidence({ change }: { change: ChangePage }): ReactElement {
  const pointers = usePointers(change);
  return (
    <>
      <SlowQuery
        query={useChangePreflight(change)}
        meanwhile={<JobProgress job={`checks:${change.number}`} />}
      >
        {(checked) => <CheckOutcome preflight={checked} />}
      </SlowQuery>
      {pointers.length > 0 && (
        <p className="text-muted">Also in this change: {listed(pointers.map(({ text }) => text))}.</p>
      )}
    </>
  );
}

function JudgedItems({ items }: Pick<Judging, "items">): ReactElement {
  return (
    <ul aria-label="Items" className="divide-y rounded-lg border">
      {items.map((item) => (
        <li key={keyOf(item)} className="flex items-start justify-between gap-3 px-3 py-1.5">
          <p className="wrap-anywhere">
            <b className="font-medium">{item.name}</b>
            <span className="block text-muted text-xs">{describeReasons(item)}</span>
          </p>
          <span className="shrink-0">
            <RiskBadge risk={item.risk} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function VerdictDialog({
  change,
  decision,
  items,
  onClose,
}: Judging & { change: ChangePage; onClose: () => void }): ReactElement {
  const { action, label, done, effect } = WORDING[decision];
  const evidence = useOverrideEvidence(change);
  const isApproved = (id: string): boolean =>
    decision === "approved" && items.some((item) => item.kind === "behaviors" && item.id === id);
  const alarms = (evidence.data ?? []).flatMap(({ behavior, false_alarms }) =>
    isApproved(behavior.id) ? false_alarms : [],
  );
  const [accepted, setAccepted] = useState(0);
  const mutation = useReviewAction(async (reason: string) => {
    const json = {
      decision,
      reason,
      false_alarms: accepted,
      items: items.map(({ kind, id, basis }) => ({ kind, id, basis })),
    };
    await call(changeApi.verdicts.$post({ param: { number: change.number }, json }));
    return done;
  });
  return (
    <ReasonDialog
      shape={items.length > 1 ? "wide" : "narrow"}
      title={`${action}: ${items.length > 1 ? counted(items.length, "item") : items[0]?.name}`}
      description={effect}
      danger={decision === "rejected"}
      blocked={decision === "approved" && (evidence.isLoading || accepted < alarms.length)}
      {...{ action, label, mutation, onClose }}
    >
      {items.length > 1 && <JudgedItems items={items} />}
      {decision === "approved" && <Evidence change={change} />}
      {alarms.length > 0 && (
        <Notice tone="warning" title="It takes over ordinary requests">
          <OutcomeList label="False alarms" outcomes={alarms} />
          <Checkbox
            checked={accepted >= alarms.length}
            onChange={(yes) => setAccepted(yes ? alarms.length : 0)}
          >
            I accept {counted(alarms.length, "false alarm")}
          </Checkbox>
        </Notice>
      )}
      {decision === "approved" && items.some(({ you }) => you === "self_approval") && (
        <Notice tone="warning" title="You are approving your own work">
          That is allowed only until this workspace has a second account. The release will show it as an
          exception, with your reason.
        </Notice>
      )}
    </ReasonDialog>
  );
}

interface VerdictButtonsProps {
  change: ChangePage;
  items: readonly PageItem[];
  disabled: boolean;
}

export function VerdictButtons({ change, items, disabled }: VerdictButtonsProps): ReactElement {
  const [judging, setJudging] = useState<Judging>();
  const isOwn = items.every(({ you }) => you === "self_approval");
  const isApproved = items.every(({ status }) => status === "approved");
  const all = items.length > 1 ? ` all ${items.length}` : "";
  const asking = (decision: Decision): { size: "sm"; disabled: boolean; onClick: () => void } => ({
    size: "sm",
    disabled,
    onClick: () => setJudging({ decision, items }),
  });
  return (
    <div className="flex max-w-full shrink-0 flex-wrap gap-2">
      {!isOwn && (
        <>
          <Button variant="danger" {...asking("rejected")}>
            Reject{all}…
          </Button>
          <Button {...asking("changes_requested")}>Ask for changes…</Button>
        </>
      )}
      {!isApproved && (
        <Button variant="primary" icon={Check} {...asking("approved")}>
          {isOwn ? "Self-approve" : "Approve"}
          {all}…
        </Button>
      )}
      {judging && <VerdictDialog change={change} {...judging} onClose={() => setJudging(undefined)} />}
    </div>
  );
}
