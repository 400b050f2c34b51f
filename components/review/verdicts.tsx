import { Check } from "lucide-react";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { counted } from "@/components/trace/wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Decision } from "@/lib/domain/change";
import type { PageItem } from "@/lib/review/change-page";
import { ReasonDialog } from "./reason-dialog";
import { changeApi, useReviewAction } from "./review-data";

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
    effect: "It cannot be published until it is edited and approved, or you change your verdict.",
  },
  rejected: {
    action: "Reject",
    label: "Why is it rejected?",
    done: "Rejected",
    effect: "This content cannot be published, whoever else approves it, unless you change your verdict.",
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

function VerdictDialog({
  number,
  decision,
  items,
  onClose,
}: Judging & { number: number; onClose: () => void }): ReactElement {
  const { action, label, done, effect } = WORDING[decision];
  const mutation = useReviewAction(async (reason: string) => {
    const json = { decision, reason, items: items.map(({ kind, id, basis }) => ({ kind, id, basis })) };
    await call(changeApi.verdicts.$post({ param: { number }, json }));
    return done;
  });
  const names = items.map(({ name }) => name).join(", ");
  return (
    <ReasonDialog
      title={`${action}: ${items.length > 1 ? counted(items.length, "item") : names}`}
      description={effect}
      danger={decision === "rejected"}
      {...{ action, label, mutation, onClose }}
    >
      {items.length > 1 && <p className="wrap-anywhere max-h-32 overflow-y-auto">{names}</p>}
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
  number: number;
  items: readonly PageItem[];
  disabled: boolean;
}

export function VerdictButtons({ number, items, disabled }: VerdictButtonsProps): ReactElement {
  const [judging, setJudging] = useState<Judging>();
  const isOwn = items.every(({ you }) => you === "self_approval");
  const isApproved = items.every(({ status }) => status === "approved");
  const asking = (decision: Decision): { size: "sm"; disabled: boolean; onClick: () => void } => ({
    size: "sm",
    disabled,
    onClick: () => setJudging({ decision, items }),
  });
  return (
    <div className="flex shrink-0 gap-2">
      {!isOwn && (
        <>
          <Button variant="danger" {...asking("rejected")}>
            Reject…
          </Button>
          <Button {...asking("changes_requested")}>Ask for changes…</Button>
        </>
      )}
      {!isApproved && (
        <Button variant="primary" icon={Check} {...asking("approved")}>
          {isOwn ? "Self-approve" : "Approve"}
          {items.length > 1 && ` all ${items.length}`}…
        </Button>
      )}
      {judging && <VerdictDialog number={number} {...judging} onClose={() => setJudging(undefined)} />}
    </div>
  );
}
