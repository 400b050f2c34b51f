import { Lock, LockOpen } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EntryActions } from "@/components/ui/entry-list";
import type { Guideline } from "@/lib/domain/service";

// They sit on the row's upper edge, and take no width from its text. Safari gives a clicked button no focus,
// so the pointer keeps them too.
const QUIET =
  "pointer-events-none absolute -top-5 right-2 rounded-md border bg-surface opacity-0 shadow-sm group-focus-within:pointer-events-auto group-focus-within:opacity-100 hover:pointer-events-auto hover:opacity-100";

interface LineRowProps {
  /** Such as "Boundary constraints, line 2". */
  label: string;
  line: Guideline;
  lockable: boolean;
  error?: string;
  onChange: (line: Guideline) => void;
  onMove: (step: -1 | 1) => void;
  onRemove: () => void;
}

export function LineRow({
  label,
  line,
  lockable,
  error,
  onChange,
  onMove,
  onRemove,
}: LineRowProps): ReactElement {
  return (
    <li aria-label={label} className="group relative border-b">
      <div className="flex items-start p-0.5">
        {lockable && (
          <Button
            size="sm"
            variant="ghost"
            aria-label="Lock"
            aria-pressed={line.locked}
            icon={line.locked ? Lock : LockOpen}
            className={cn("w-20 justify-start", line.locked ? "bg-accent-soft text-accent" : "text-faint")}
            onClick={() => onChange({ ...line, locked: !line.locked })}
          >
            {line.locked ? "Locked" : "Lock"}
          </Button>
        )}
        <textarea
          rows={1}
          aria-label={label}
          aria-invalid={error !== undefined}
          value={line.text}
          onChange={({ target }) => onChange({ ...line, text: target.value })}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.nativeEvent.isComposing) event.preventDefault();
          }}
          className={cn(
            "field-sizing-content min-w-0 flex-1 resize-none rounded px-2 py-1 -outline-offset-1",
            error && "bg-danger-soft",
          )}
        />
        <EntryActions name={label} className={QUIET} onMove={onMove} onRemove={onRemove} />
      </div>
      {error && <p className="px-2.5 pb-1 text-danger text-xs">{error}</p>}
    </li>
  );
}
