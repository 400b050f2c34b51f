import { Check, Play, TrendingUp, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/data/api";
import { usePermission } from "@/components/data/session";
import { useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { NumberField } from "@/components/ui/number-field";
import { isOpen, whoGetsNewer } from "@/lib/domain/rollout";
import { someNames } from "@/lib/formats/wording";
import type { RolloutPage } from "@/lib/shipping/rollouts/steer";
import { rolloutApi } from "./rollout-data";

const USUAL_SHARES = [10, 25, 50, 75, 90, 99];

interface StepProps {
  rollout: RolloutPage;
  onClose: () => void;
}

function WidenDialog({ rollout, completes, onClose }: StepProps & { completes: boolean }): ReactElement {
  const { number, newer, older, results } = rollout;
  const [share, setShare] = useState(
    completes ? 100 : (USUAL_SHARES.find((one) => one > rollout.share) ?? null),
  );
  const fits = share !== null && Number.isInteger(share) && share > rollout.share && share < 100;
  const mutation = useReviewAction((to: number) =>
    call(rolloutApi.share.$post({ param: { number }, json: { share: to } })),
  );
  function onSuccess(_: unknown, to: number): void {
    toast(`Release ${newer} serves ${completes ? "everyone" : whoGetsNewer({ ...rollout, share: to })}`);
    onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={!completes && !fits}
        busy={mutation.isPending}
        onClick={() => share && mutation.mutate(share, { onSuccess })}
      >
        {completes ? "Complete" : "Widen"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={completes ? "Complete the rollout" : "Widen the rollout"}
      description={
        completes
          ? `Everyone gets release ${newer}, and release ${older} stops serving. The results stay as they are now.`
          : `Conversations on release ${newer} stay there, and more join them. A share cannot shrink again.`
      }
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <Notice tone={results.verdict === "worse" ? "warning" : "neutral"}>{results.sentence}</Notice>
        {!completes && (
          <NumberField
            label="Share, in %"
            placeholder=""
            min={rollout.share + 1}
            max={99}
            value={share}
            onChange={setShare}
          />
        )}
        {mutation.error && <Notice tone="danger">{mutation.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

function EndDialog({ rollout: { number, older, safeguards_gained }, onClose }: StepProps): ReactElement {
  const mutation = useReviewAction(async (reason: string) => {
    await call(rolloutApi.end.$post({ param: { number }, json: { reason } }));
    return `Everyone has the content of release ${older}`;
  });
  const protects = safeguards_gained.length > 0;
  return (
    <ReasonDialog
      danger
      optional={!protects}
      title="End the rollout"
      description={`Everyone returns to release ${older} at once, under a new release number. The edits stay as drafts.`}
      label={protects ? "Reason" : "Reason (optional)"}
      action="End it"
      mutation={mutation}
      onClose={onClose}
    >
      {protects && <Notice tone="danger">Nobody will have {someNames(safeguards_gained)}.</Notice>}
    </ReasonDialog>
  );
}

function ResumeDialog({ rollout: { number, alarm }, onClose }: StepProps): ReactElement {
  const mutation = useReviewAction(async (reason: string) => {
    await call(rolloutApi.resumption.$post({ param: { number }, json: { reason } }));
    return "The rollout can be widened again";
  });
  return (
    <ReasonDialog
      danger
      title="Resume the rollout"
      description="It can be widened and completed again. The guard goes on watching its other measures."
      label="Why is this acceptable?"
      action="Resume"
      mutation={mutation}
      onClose={onClose}
    >
      <Notice tone="warning">{alarm?.message}</Notice>
    </ReasonDialog>
  );
}

export function RolloutActions({ rollout }: { rollout: RolloutPage }): ReactNode {
  const [dialog, open] = useState<"widen" | "complete" | "end" | "resume">();
  const mayReview = usePermission("review");
  const mayAct = usePermission("publish") && isOpen(rollout);
  const step = { rollout, onClose: () => open(undefined) };
  const isBetter = rollout.results.verdict === "better";
  return (
    <>
      {mayAct && (mayReview || rollout.safeguards_gained.length === 0) && (
        <Button variant="danger" icon={Undo2} onClick={() => open("end")}>
          End…
        </Button>
      )}
      {mayAct && rollout.state === "paused" && (
        <Button icon={Play} onClick={() => open("resume")}>
          Resume…
        </Button>
      )}
      {mayAct && rollout.state === "running" && (
        <>
          {rollout.share < 99 && (
            <Button icon={TrendingUp} onClick={() => open("widen")}>
              Widen…
            </Button>
          )}
          <Button variant={isBetter ? "primary" : "secondary"} icon={Check} onClick={() => open("complete")}>
            Complete…
          </Button>
        </>
      )}
      {(dialog === "widen" || dialog === "complete") && (
        <WidenDialog {...step} completes={dialog === "complete"} />
      )}
      {dialog === "end" && <EndDialog {...step} />}
      {dialog === "resume" && <ResumeDialog {...step} />}
    </>
  );
}
