"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { cn } from "./cn";

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly { value: Value; label: ReactNode; content: ReactNode }[];
  /** Shown at the right end of the row of tabs. */
  actions?: ReactNode;
  className?: string;
  listClassName?: string;
  panelClassName?: string;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactElement {
  const { label, value, onChange, tabs, actions, className, listClassName, panelClassName } = props;
  return (
    <Primitive.Root
      value={value}
      onValueChange={(chosen) => onChange(tabs.find((tab) => tab.value === chosen)?.value ?? value)}
      className={cn("flex min-h-0 min-w-0 flex-col", className)}
    >
      <div className={cn("flex shrink-0 items-center justify-between gap-2 border-b", listClassName)}>
        <Primitive.List aria-label={label} className="-mx-1.5 flex gap-1">
          {tabs.map((tab) => (
            <Primitive.Trigger
              key={tab.value}
              value={tab.value}
              className="-mb-px flex h-9 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-1.5 -outline-offset-2 font-medium text-muted hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink"
            >
              {tab.label}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {actions}
      </div>
      {tabs.map((tab) => (
        <Primitive.Content key={tab.value} value={tab.value} className={cn("min-h-0 flex-1", panelClassName)}>
          {tab.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}
