import { Wrench } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { KeepRealTests } from "@/components/behaviors/fixes/keep-real-tests";
import { TurnDialog } from "@/components/behaviors/fixes/turn-dialog";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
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
        />
      )}
    </Allowed>
  );
}

/** Keeps a batch's turns as tests, each with its label. */
export function KeepDecisions({ decisions }: { decisions: readonly StoredDecision[] }): ReactNode {
  const [step, setStep] = useState<"offered" | "asking" | "kept">("offered");
  const tests = decisions
    .flatMap(({ id, text, label }) => (text ? { ...testOfTurn(text), expected: label, decision_id: id } : []))
    .filter(({ text }) => text !== "");
  if (tests.length === 0) return null;
  return (
    <Allowed to="author">
      <Button size="sm" className="print:hidden" disabled={step === "kept"} onClick={() => setStep("asking")}>
        {step === "kept" ? "Kept as tests" : "Keep these as tests"}
      </Button>
      {step === "asking" && (
        <KeepRealTests
          serviceId={decisions[0]?.service_id ?? ""}
          set={RUN_SET}
          tests={tests}
          onKept={() => setStep("kept")}
          onClose={() => setStep("offered")}
        />
      )}
    </Allowed>
  );
}
