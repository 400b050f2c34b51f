import { type ReactElement, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/text-field";
import type { Conversation, Turn } from "@/db/conversation-store";
import { counted, listed } from "@/lib/domain/display";
import { branchPlan } from "./plans";
import { useOpenPlan } from "./use-open-plan";

interface BranchDialogProps {
  conversation: Conversation;
  turn: Turn;
  onClose: () => void;
}

/** What someone did by hand on these turns, in words. */
function actionsOn(turns: readonly Turn[], { turns: all }: Conversation): string[] {
  const names = new Map(
    all.flatMap(({ trace }) => trace.end.held.map(({ behavior }) => [behavior.id, behavior.name])),
  );
  return turns.flatMap(({ number, signals: { end_overrides = [], confirmed_tools = [] } }) => [
    ...end_overrides.map((id) => `end ${names.get(id) ?? "an override"} on turn ${number}`),
    ...confirmed_tools.map((tool) => `confirm ${tool} on turn ${number}`),
  ]);
}

export function BranchDialog({ conversation, turn, onClose }: BranchDialogProps): ReactElement {
  const [text, setText] = useState(turn.text);
  const [withLater, setWithLater] = useState(false);
  const [withActions, setWithActions] = useState(false);
  const actions = actionsOn(withLater ? conversation.turns.slice(turn.number - 1) : [turn], conversation);
  const { end_overrides: _ended, confirmed_tools: _confirmed, ...others } = turn.signals;
  const kept = Object.keys(others).map((signal) => signal.replaceAll("_", " "));
  const { busy, open } = useOpenPlan();
  const later = conversation.turns.length - turn.number;
  const footer = (
    <Button
      variant="primary"
      busy={busy}
      disabled={!text.trim()}
      onClick={() => open(branchPlan(conversation, { number: turn.number, text, withLater, withActions }))}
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
        {actions.length > 0 && (
          <Checkbox checked={withActions} onChange={setWithActions}>
            Also {listed(actions)}, as in this conversation
          </Checkbox>
        )}
        {kept.length > 0 && <p className="text-muted text-xs">The turn keeps its signals: {listed(kept)}.</p>}
      </div>
    </Dialog>
  );
}
