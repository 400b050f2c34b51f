import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { TurnDialog } from "@/components/behaviors/fixes/turn-dialog";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import type { Message } from "@/lib/domain/conversation";
import type { CaseResult } from "@/lib/domain/scenario-result";
import { RUN_SET } from "@/lib/domain/test-set";

/** Offers the fixes for the first turn on which the wrong behaviors were chosen. */
export function FixResult({ result: { checks, played, service } }: { result: CaseResult }): ReactNode {
  const [open, setOpen] = useState(false);
  const { script, turns_before = 0, persona_id, user_model } = played;
  const persona = useWorkspace().data?.personas.find(({ id }) => id === persona_id);
  const turn = checks.find(({ failure }) => failure === "miss" || failure === "false_alarm")?.turn ?? 0;
  const said = script.turns.slice(0, Math.max(0, turn - turns_before));
  if (said.length === 0) return null;
  const missed = checks.find((check) => check.turn === turn && check.failure === "miss");
  const messages: Message[] = [
    { role: "assistant", text: script.opening },
    ...said.flatMap(({ text, reply = "" }): Message[] => [
      { role: "user", text },
      { role: "assistant", text: reply },
    ]),
  ];
  return (
    <Allowed to="author">
      <Button size="sm" icon={Wrench} onClick={() => setOpen(true)}>
        Fix
      </Button>
      {open && (
        <TurnDialog
          title="Fix this case"
          serviceId={service.id}
          set={RUN_SET}
          messages={messages.slice(0, -1).filter(({ text }) => text !== "")}
          userModel={{ ...persona?.content.user_model, ...user_model }}
          decisionId={null}
          expected={missed?.standing?.behavior.id ?? null}
          onClose={() => setOpen(false)}
        />
      )}
    </Allowed>
  );
}
