import { Copy } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { copyText } from "./copy-text";

interface ShownOnceProps {
  title: string;
  description: string;
  label: string;
  secret: string;
  onClose: () => void;
}

/** A secret that cannot be read again, so a stray click or key does not close it. */
export function ShownOnce({ label, secret, ...dialog }: ShownOnceProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <Dialog {...dialog} isPinned footer={<Button onClick={dialog.onClose}>Done</Button>}>
      <Field label={label} hint="Copy it now. It is not shown again.">
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              ref={input}
              readOnly
              autoFocus
              value={secret}
              className="font-mono text-xs"
              onFocus={({ target }) => target.select()}
            />
            <Button icon={Copy} onClick={() => copyText(secret, () => input.current?.select())}>
              Copy
            </Button>
          </div>
        )}
      </Field>
    </Dialog>
  );
}
