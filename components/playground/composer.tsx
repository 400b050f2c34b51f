import { ArrowUp, Square } from "lucide-react";
import type { KeyboardEvent, ReactElement, ReactNode, Ref } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { SettingsLink } from "@/components/accounts/settings-link";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/input";

/** Enter alone. Shift+Enter breaks the line, and an input method's Enter only confirms a word. */
export function isSubmitKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !nativeEvent.isComposing;
}

interface ComposerProps {
  ref: Ref<HTMLTextAreaElement>;
  value: string;
  onChange: (value: string) => void;
  /** Absent while nothing can be sent. */
  onSend: (() => void) | undefined;
  /** Present while a turn runs. */
  onStop: (() => void) | undefined;
  /** Buttons beside Send. */
  children: ReactNode;
}

export function Composer({ ref, value, onChange, onSend, onStop, children }: ComposerProps): ReactElement {
  const chatModel = useModelStatus().data?.chat_model;
  const send = onStop || value.trim() === "" ? undefined : onSend;
  return (
    <div className="flex flex-col gap-2">
      <Textarea
        ref={ref}
        aria-label="Message"
        placeholder="Write as the user. Enter sends."
        className="max-h-48"
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (!isSubmitKey(event)) return;
          event.preventDefault();
          send?.();
        }}
      />
      <div className="flex items-center gap-1">
        <p className="wrap-anywhere mr-auto min-w-0 pr-2 text-faint text-xs">
          {chatModel && `${chatModel} writes the replies.`}
          {chatModel === null && (
            <>
              No chat model, so you type the agent's replies.{" "}
              <Allowed to="configure">
                <SettingsLink className="whitespace-nowrap underline hover:text-ink">
                  Connect one
                </SettingsLink>
              </Allowed>
            </>
          )}
        </p>
        {children}
        {onStop ? (
          <Button icon={Square} onClick={onStop}>
            Stop
          </Button>
        ) : (
          <Button variant="primary" icon={ArrowUp} disabled={!send} onClick={send}>
            Send
          </Button>
        )}
      </div>
    </div>
  );
}
