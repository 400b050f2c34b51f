import type { ReactElement, ReactNode } from "react";

interface PartProps {
  title: string;
  hint: string;
  children: ReactNode;
}

/** A group of controls inside a section. */
export function Part({ title, hint, children }: PartProps): ReactElement {
  return (
    <div className="flex flex-col gap-1">
      <div className="flex gap-2 text-xs">
        <h3 className="shrink-0 font-medium">{title}</h3>
        <p className="text-faint">{hint}</p>
      </div>
      {children}
    </div>
  );
}
