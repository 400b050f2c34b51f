import { ChevronRight, LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";

type ChoiceButtonProps = ComponentProps<"button"> & { label: string; busy?: boolean };

/** A large button: a choice, and under it what the choice means. */
export function ChoiceButton({ label, busy, children, ...rest }: ChoiceButtonProps): ReactElement {
  const Icon = busy ? LoaderCircle : ChevronRight;
  return (
    <button
      type="button"
      {...rest}
      className="flex items-center gap-3 rounded-lg border border-line-strong px-3 py-2.5 text-left enabled:hover:border-accent enabled:hover:bg-accent-soft disabled:opacity-60"
    >
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{label}</span>
        <span className="block text-muted text-xs">{children}</span>
      </span>
      <Icon aria-hidden className={`size-4 shrink-0 text-faint ${busy ? "animate-spin" : ""}`} />
    </button>
  );
}
