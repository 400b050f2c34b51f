import { Wrench } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { useAddTests } from "@/components/behaviors/fixes/tests-data";
import { TurnDialog } from "@/components/behaviors/fixes/turn-dialog";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { RealWordsNotice } from "@/components/ui/real-words-notice";
import { isSimulated, type StoredDecision } from "@/lib/domain/decision";
import { inUse } from "@/lib/domain/snapshot";
import { RUN_SET, testOfTurn } from "@/lib/domain/test-set";

interface FixDecisionProps extends Pick<ComponentProps<typeof Button>, "size" | "children"> {
  decision: StoredDecision;
}

export function FixDecision({ decision, ...button }: FixDecisionProps): ReactNode {
  const { id, text, service_id, traffic, label } = decision;
  const [open, setOpen] = useState(false);
  const labelled = inUse(useWorkspace().data?.behaviors ?? []).find(({ content }) => content.name === label);
  if (!text) return null;
  return (
    <Allowed to="author">
      <Button {...button} icon={Wrench} className="print:hidden" onClick={() => setOpen(true)} />
      {open && (
        <TurnDialog
          title="Fix this decision"
          serviceId={service_id}
          set={isSimulated(traffic) ? RUN_SET : "From live traffic"}
          messages={text.messages}
          userModel={text.user_model ?? {}}
          decisionId={id}
          expected={labelled?.id ?? label}
          onClose={() => setOpen(false)}
        >
          <RealWordsNotice conversation={{ decision_id: id }} />
        </TurnDialog>
      )}
    </Allowed>
  );
}

/** Keeps a batch's turns as tests, each with its label. */
export function KeepDecisions({ decisions }: { decisions: readonly StoredDecision[] }): ReactNode {
  const add = useAddTests(decisions[0]?.service_id ?? "");
  const tests = decisions
    .flatMap(({ id, text, label }) => (text ? { ...testOfTurn(text), expected: label, decision_id: id } : []))
    .filter(({ text }) => text !== "");
  if (tests.length === 0) return null;
  return (
    <Allowed to="author">
      <Button
        size="sm"
        className="print:hidden"
        busy={add.isPending}
        disabled={add.isSuccess}
        onClick={() => add.mutate({ set: RUN_SET, tests })}
      >
        {add.isSuccess ? "Kept as tests" : "Keep these as tests"}
      </Button>
    </Allowed>
  );
}
