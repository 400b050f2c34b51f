import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { TurnDialog } from "@/components/behaviors/fixes/turn-dialog";
import { Button } from "@/components/ui/button";
import { RealWordsNotice } from "@/components/ui/real-words-notice";
import { isSimulated, type StoredDecision } from "@/lib/domain/decision";

export function FixDecision({
  decision: { id, text, service_id, traffic },
}: {
  decision: StoredDecision;
}): ReactNode {
  const [open, setOpen] = useState(false);
  if (!text) return null;
  return (
    <Allowed to="author">
      <Button icon={Wrench} onClick={() => setOpen(true)}>
        Fix or keep as a test
      </Button>
      {open && (
        <TurnDialog
          title="Fix this decision"
          serviceId={service_id}
          set={isSimulated(traffic) ? "From runs" : "From live traffic"}
          messages={text.messages}
          userModel={text.user_model ?? {}}
          decisionId={id}
          onClose={() => setOpen(false)}
        >
          <RealWordsNotice conversation={{ decision_id: id }} />
        </TurnDialog>
      )}
    </Allowed>
  );
}
