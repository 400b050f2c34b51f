import { ChevronRight, LoaderCircle } from "lucide-react";
import { createContext, type ReactElement, type ReactNode, use } from "react";
import { cn } from "@/components/ui/cn";
import { Explain } from "@/components/ui/explain";
import { Link } from "@/components/ui/link";
import type { Words } from "@/components/ui/words";
import type { BehaviorRef } from "@/lib/domain/trace";
import { formatDuration } from "./wording";

export const STAGES = {
  candidates: { number: 1, title: "Candidates" },
  selection: { number: 2, title: "Selection" },
  application: { number: 3, title: "Prompt" },
} as const;
export type StageName = keyof typeof STAGES;

const STAGE_WORDS: Record<StageName, Words> = {
  candidates: ["Candidate pool", "Trigger", "Score", "Carried over"],
  selection: ["Local selector", "Confidence", "Threshold", "Unsure", "Safeguard", "Counter-example"],
  application: ["Base guidelines", "Merge", "Override", "Locked line"],
};

export function StageNumber({ name }: { name: StageName }): ReactElement {
  return (
    <span className="flex size-5 shrink-0 items-center justify-center rounded-full bg-accent-soft font-semibold text-accent text-xs">
      {STAGES[name].number}
    </span>
  );
}

interface StageProps {
  name: StageName;
  note?: ReactNode;
  /** How long it took. */
  ms?: number;
  children: ReactNode;
}

export function Stage({ name, note, ms, children }: StageProps): ReactElement {
  return (
    <section
      aria-label={STAGES[name].title}
      className="flex flex-col gap-1 border-b px-5 py-2 last:border-b-0"
    >
      <header className="flex items-center gap-2">
        <StageNumber name={name} />
        <h2 className="font-semibold">{STAGES[name].title}</h2>
        <p className="mr-auto min-w-0 truncate text-muted text-xs">{note}</p>
        {ms !== undefined && <span className="shrink-0 text-faint text-xs">{formatDuration(ms)}</span>}
        <Explain words={STAGE_WORDS[name]} />
      </header>
      {children}
    </section>
  );
}

/** A stage that has not reported yet. */
export function PendingStage({ name, doing }: { name: StageName; doing?: string }): ReactElement {
  return (
    <Stage name={name}>
      <p className="flex items-center gap-2 text-faint">
        {doing && <LoaderCircle aria-hidden className="size-3.5 shrink-0 animate-spin" />}
        {doing ?? "Waiting for the stage before."}
      </p>
    </Stage>
  );
}

/** Goes first in a `summary`, whose own marker is hidden. */
export function Chevron(): ReactElement {
  return (
    <ChevronRight
      aria-hidden
      className="size-3.5 shrink-0 text-faint transition-transform [[open]>summary_&]:rotate-90"
    />
  );
}

interface FoldProps {
  label: ReactNode;
  open?: boolean;
  className?: string;
  children: ReactNode;
}

export function Fold({ label, open, className, children }: FoldProps): ReactElement {
  return (
    <details open={open} className={cn("min-w-0", className)}>
      <summary className="flex h-6 items-center gap-1 rounded font-medium text-muted text-xs hover:text-ink">
        <Chevron />
        <span className="truncate">{label}</span>
      </summary>
      {children}
    </details>
  );
}

function SafeguardMark({ behavior }: { behavior: BehaviorRef }): ReactNode {
  if (!behavior.safeguard) return null;
  return <span className="shrink-0 text-faint text-xs">safeguard</span>;
}

/** Opens a behavior for editing beside the trace, on a screen that can. */
export const EditBehavior = createContext<((behaviorId: string) => void) | undefined>(undefined);

function EditButton({ behavior }: { behavior: BehaviorRef }): ReactNode {
  const edit = use(EditBehavior);
  if (!edit) return null;
  return (
    <button
      type="button"
      aria-label={`Edit ${behavior.name}`}
      className="h-6 shrink-0 rounded px-1 text-accent text-xs hover:underline"
      onClick={() => edit(behavior.id)}
    >
      Edit
    </button>
  );
}

export function BehaviorLink({ behavior }: { behavior: BehaviorRef }): ReactElement {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Link
        href={`/behaviors/${encodeURIComponent(behavior.id)}`}
        title={`${behavior.name}, version ${behavior.version}`}
        className="truncate font-medium hover:text-accent hover:underline"
      >
        {behavior.name}
      </Link>
      <SafeguardMark behavior={behavior} />
      <EditButton behavior={behavior} />
    </span>
  );
}
