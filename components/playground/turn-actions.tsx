import { type LucideIcon, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/accounts/allowed";
import { MarkedTurn } from "@/components/behaviors/fixes/marked-turn";
import { TONES } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { Conversation, Turn } from "@/db/conversation-store";
import { BranchDialog } from "./branch-dialog";
import { useMarkTurn } from "./conversation-data";
import { SaveAsScenario } from "./to-scenario/save-as-scenario";

const SMALL = "h-6 gap-1 px-1.5";

type Mark = NonNullable<Turn["mark"]>;

interface TurnActionsProps {
  conversation: Conversation;
  turn: Turn;
  /** Otherwise the buttons appear under the pointer or the focus. A mark always shows. */
  shown: boolean;
  disabled: boolean;
}

export function TurnActions({ conversation, turn, shown, disabled }: TurnActionsProps): ReactElement {
  const [dialog, setDialog] = useState<Mark | "branch">();
  const marking = useMarkTurn(turn);
  const close = (): void => setDialog(undefined);
  const quiet = cn(
    SMALL,
    "text-faint",
    !shown && "opacity-0 disabled:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100",
  );

  function markButton(mark: Mark, word: string, icon: LucideIcon): ReactElement {
    const marked = turn.mark === mark;
    function toggle(): void {
      marking.mutate(marked ? null : mark, {
        onSuccess: () => !marked && setDialog(mark),
        onError: ({ message }) => toast.error(message),
      });
    }
    return (
      <Button
        size="sm"
        variant="ghost"
        aria-label={`Mark as ${mark}`}
        icon={icon}
        aria-pressed={marked}
        disabled={disabled}
        className={marked ? cn(SMALL, "[&_svg]:fill-current", TONES.accent) : quiet}
        onClick={toggle}
      >
        {word}
      </Button>
    );
  }

  return (
    <div className="ml-auto flex">
      {markButton("right", "Right", ThumbsUp)}
      {markButton("wrong", "Wrong", ThumbsDown)}
      <Button
        size="sm"
        variant="ghost"
        aria-label="Edit and branch"
        disabled={disabled}
        className={quiet}
        onClick={() => setDialog("branch")}
      >
        Edit
      </Button>
      <Allowed to="author">
        <SaveAsScenario conversation={conversation} turn={turn} disabled={disabled} className={quiet} />
      </Allowed>
      {dialog === "branch" && <BranchDialog conversation={conversation} turn={turn} onClose={close} />}
      {dialog && dialog !== "branch" && (
        <Allowed to="author">
          <MarkedTurn conversation={conversation} turn={turn} mark={dialog} onClose={close} />
        </Allowed>
      )}
    </div>
  );
}
