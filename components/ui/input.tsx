import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

export const CONTROL =
  "w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-faint focus-visible:-outline-offset-1 disabled:bg-sunken disabled:text-muted aria-invalid:border-danger";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactElement {
  return <input {...rest} className={cn(CONTROL, "h-8", className)} />;
}

/** Grows with its text. */
export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactElement {
  return (
    <textarea
      rows={2}
      {...rest}
      className={cn(CONTROL, "field-sizing-content block max-h-80 min-h-14 resize-none py-1.25", className)}
    />
  );
}
