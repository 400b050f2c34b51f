import { ChevronRight } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface FoldProps {
  summary: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Renders its content only while open, so that a long list of them stays light. */
export function Fold({ summary, startsOpen = false, children }: FoldProps): ReactElement {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        className="flex w-full min-w-0 items-center gap-1.5 rounded py-1 text-left hover:text-accent"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight aria-hidden className={cn("size-3.5 shrink-0 text-faint", open && "rotate-90")} />
        {summary}
      </button>
      {open && <div className="flex flex-col gap-2 pt-1 pb-2 pl-5">{children}</div>}
    </div>
  );
}

interface PagedProps<Entry> {
  entries: readonly Entry[];
  /** How many are shown at first. */
  size: number;
  /** For the button. */
  className?: string;
  children: (shown: readonly Entry[]) => ReactNode;
}

/** The start of a list that is already loaded, and a button for more of it. */
export function Paged<Entry>({
  entries,
  size,
  className = "my-1 self-center",
  children,
}: PagedProps<Entry>): ReactElement {
  const [limit, setLimit] = useState(size);
  const rest = entries.length - limit;
  return (
    <>
      {children(entries.slice(0, limit))}
      {rest > 0 && (
        <Button size="sm" className={className} onClick={() => setLimit(limit + Math.max(limit, 20))}>
          Show more ({rest.toLocaleString("en")} left)
        </Button>
      )}
    </>
  );
}
