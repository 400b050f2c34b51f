import { Copy } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

/** A key or a link that the studio does not keep. */
export function ShownOnce({ label, secret }: { label: string; secret: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(secret);
      toast("Copied");
    } catch {
      // Pages served over plain HTTP off localhost have no clipboard.
      toast("It is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  }
  return (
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
          <Button icon={Copy} onClick={copy}>
            Copy
          </Button>
        </div>
      )}
    </Field>
  );
}
