import { PenLine } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Turn } from "@/db/conversation-store";
import { isSubmitKey } from "./composer";
import { useTypeReply } from "./conversation-data";

export function TypeReply({ turn: { conversation_id, number, reply } }: { turn: Turn }): ReactElement {
  const typed = reply?.by === "typed" ? reply.text : "";
  const [text, setText] = useState<string>();
  // Focus goes back to the button when the form closes, but not when the button first appears.
  const [wasOpen, setWasOpen] = useState(false);
  const saving = useTypeReply(conversation_id, number);

  function close(): void {
    setText(undefined);
    setWasOpen(true);
    saving.reset();
  }

  function save(): void {
    if (text?.trim() && !saving.isPending) saving.mutate(text, { onSuccess: close });
  }

  if (text === undefined) {
    return (
      <Button
        size="sm"
        icon={PenLine}
        className="self-start"
        autoFocus={wasOpen}
        onClick={() => setText(typed)}
      >
        {typed ? "Edit the reply" : "Type the agent's reply"}
      </Button>
    );
  }
  return (
    <div className="flex flex-col gap-2">
      <Field
        label="Agent's reply"
        hint="The next turn is matched against the agent's words too."
        error={saving.error?.message}
      >
        {(control) => (
          <Textarea
            {...control}
            autoFocus
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={(event) => {
              if (event.key === "Escape") close();
              if (!isSubmitKey(event)) return;
              event.preventDefault();
              save();
            }}
          />
        )}
      </Field>
      <div className="flex gap-2">
        <Button size="sm" variant="primary" busy={saving.isPending} disabled={!text.trim()} onClick={save}>
          Save reply
        </Button>
        <Button size="sm" variant="ghost" onClick={close}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
