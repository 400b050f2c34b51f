import { ClipboardPaste } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { counted } from "@/lib/domain/display";
import { messageOf } from "@/lib/domain/errors";
import type { Script } from "@/lib/domain/script";
import { readTranscript } from "@/lib/formats/read-transcript";
import type { Setup } from "./location";
import { useOpenPlan } from "./use-open-plan";
import { useReplyChoice } from "./use-reply-choice";
import { WhereTextGoes } from "./where-text-goes";

function read(text: string): { script?: Script; problem?: string } {
  try {
    return text.trim() ? { script: readTranscript(text) } : {};
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function PasteTranscript({
  setup: { service_id, persona_id, runs_on },
}: {
  setup: Setup;
}): ReactElement {
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  const { script, problem } = useMemo(() => read(text), [text]);
  const { replies, control } = useReplyChoice("keep");
  const chatModel = useModelStatus().data?.chat_model;
  const opener = useOpenPlan();

  function replay({ opening, turns }: Script): void {
    const played = replies === "keep" ? turns : turns.map(({ reply: _reply, ...turn }) => turn);
    opener.open({
      service_id,
      persona_id,
      runs_on,
      pinned: null,
      origin: null,
      script: { opening, turns: played },
    });
  }

  const answered = script?.turns.filter(({ reply }) => reply).length;
  const footer = (
    <Button variant="primary" busy={opener.busy} disabled={!script} onClick={() => script && replay(script)}>
      Replay
    </Button>
  );
  return (
    <>
      <Button variant="ghost" icon={ClipboardPaste} onClick={() => setOpen(true)}>
        Paste a transcript
      </Button>
      {open && (
        <Dialog
          title="Replay a transcript"
          description="It runs as a new conversation, with the service and the persona that are picked now."
          footer={footer}
          onClose={() => setOpen(false)}
        >
          <div className="flex flex-col gap-3">
            <Field
              label="Transcript"
              error={problem}
              hint={
                script
                  ? `${counted(script.turns.length, "turn")}, ${answered} with a reply.`
                  : "Begin each message with “User:” or “Assistant:”, or paste JSON messages or CSV."
              }
            >
              {(field) => (
                <Textarea
                  {...field}
                  className="min-h-44"
                  placeholder={"User: I can't sleep\nAssistant: How long has it been?\nUser: About a week"}
                  value={text}
                  onChange={({ target }) => setText(target.value)}
                />
              )}
            </Field>
            {control}
            <WhereTextGoes keptWith="conversation" chatModel={chatModel} />
          </div>
        </Dialog>
      )}
    </>
  );
}
