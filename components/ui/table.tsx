import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

/** A full-width list of items whose heading stays in view. Give widths to all columns but one. */
export function Table({ className, ...rest }: ComponentProps<"table">): ReactElement {
  return <table {...rest} className={cn("w-full table-fixed border-separate border-spacing-0", className)} />;
}

export function HeadCell({ className, ...rest }: ComponentProps<"th">): ReactElement {
  return (
    <th
      scope="col"
      {...rest}
      className={cn(
        "sticky top-0 z-10 h-8 border-b bg-surface px-2 text-left font-medium text-faint text-xs first:pl-5 last:pr-4",
        className,
      )}
    />
  );
}

export function Cell({ className, ...rest }: ComponentProps<"td">): ReactElement {
  return <td {...rest} className={cn("truncate border-b px-2 py-1.5 first:pl-5 last:pr-4", className)} />;
}
