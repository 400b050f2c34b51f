import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { Link } from "./link";

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:opacity-90",
  secondary: "border border-line-strong bg-surface hover:bg-sunken",
  ghost: "text-muted hover:bg-sunken hover:text-ink",
  danger: "border border-danger/40 bg-surface text-danger hover:bg-danger-soft",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: "sm" | "md";
  icon?: LucideIcon;
  className?: string;
}

function classesFor({ variant = "secondary", size = "md", className }: Look): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors disabled:opacity-50",
    size === "sm" ? "h-7 px-2 text-xs" : "h-8 px-3",
    VARIANTS[variant],
    className,
  );
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

export function Button(props: ButtonProps): ReactElement {
  const { variant, size, className, icon, busy, disabled, onClick, children, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      {...rest}
      disabled={disabled || busy}
      onClick={(event) => {
        // A button that starts work learns that it is busy too late for the second half of a double click.
        if (busy !== undefined && event.detail > 1) event.preventDefault();
        else onClick?.(event);
      }}
      className={classesFor({ variant, size, className })}
    >
      {Icon && <Icon aria-hidden className={cn("size-3.5 shrink-0", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & ComponentProps<typeof Link>): ReactElement {
  const { variant, size, className, icon: Icon, children, ...rest } = props;
  return (
    <Link {...rest} className={classesFor({ variant, size, className })}>
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </Link>
  );
}
