import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import type { Conversation, Turn } from "@/db/conversation-store";
import { historyOf } from "@/lib/playground/turn-input";
import { TurnDialog } from "./turn-dialog";

interface MarkedTurnProps {
  conversation: Conversation;
  turn: Turn;
  mark: NonNullable<Turn["mark"]>;
  onClose: () => void;
}

export function MarkedTurn({ conversation, turn, mark, onClose }: MarkedTurnProps): ReactElement {
  const persona = useWorkspace().data?.personas.find(({ id }) => id === conversation.persona_id);
  const said = conversation.turns.filter(({ number }) => number < turn.number);
  return (
    <TurnDialog
      title={`Turn ${turn.number} is marked ${mark}`}
      serviceId={conversation.service_id}
      set="From the playground"
      messages={[
        ...historyOf(conversation, { said, previous: undefined }),
        { role: "user", text: turn.text },
      ]}
      userModel={{ ...persona?.content.user_model, ...conversation.user_model }}
      decisionId={conversation.decision_id}
      expected={mark === "right" ? (turn.trace.selection.selected[0]?.id ?? "") : null}
      wentRight={mark === "right"}
      onClose={onClose}
    />
  );
}
