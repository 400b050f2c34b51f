import { Copy } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";

export function CodeBlock({ label, code }: { label: string; code: string }): ReactElement {
  const block = useRef<HTMLPreElement>(null);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      toast("Copied");
    } catch {
      // Pages served over plain HTTP off localhost have no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      toast("It is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  }
  return (
    <figure aria-label={label} className="flex items-start gap-2 rounded-lg bg-sunken p-2">
      <pre
        ref={block}
        className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap p-1 font-mono text-xs leading-5"
      >
        {code}
      </pre>
      <Button size="sm" icon={Copy} aria-label={`Copy the ${label}`} onClick={copy}>
        Copy
      </Button>
    </figure>
  );
}
