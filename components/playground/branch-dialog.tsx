import { type ReactElement, useState } from "react";
import { TextField } from "@/components/items/text-field";
import { counted } from "@/components/trace/wording";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import type { Conversation, Turn } from "@/db/conversation-store";
import { branchPlan } from "./plans";
import { useOpenPlan } from "./use-open-plan";

interface BranchDialogProps {
  conversation: Conversation;
  turn: Turn;
  onClose: () => void;
}

export function BranchDialog({ conversation, turn, onClose }: BranchDialogProps): ReactElement {
  const [text, setText] = useState(turn.text);
  const [withLater, setWithLater] = useState(false);
  const { busy, open } = useOpenPlan();
  const later = conversation.turns.length - turn.number;
  const footer = (
    <Button
      variant="primary"
      busy={busy}
      disabled={!text.trim()}
      onClick={() => open(branchPlan(conversation, turn.number, text, withLater))}
    >
      Branch
    </Button>
  );
  return (
    <Dialog
      title={`Edit turn ${turn.number} and branch`}
      description="A new conversation goes on from here. This one stays as it is."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <TextField multiline label="The user says" value={text} onChange={setText} />
        {later > 0 && (
          <Checkbox checked={withLater} onChange={setWithLater}>
            Then play the {counted(later, "later message")} again
          </Checkbox>
        )}
      </div>
    </Dialog>
  );
}
