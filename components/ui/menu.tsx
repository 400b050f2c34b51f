"use client";

import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement } from "react";
import { Button } from "./button";
import { cn } from "./cn";

export interface MenuItem {
  label: string;
  /** A few words of explanation beside the label. */
  hint?: string;
  icon?: LucideIcon;
  danger?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  /** Names the default button, and begins with the word on it: "More". */
  label: string;
  items: readonly MenuItem[];
  trigger?: ReactElement;
  align?: "start" | "end";
  /** Prevent the default to send focus somewhere other than the trigger. */
  onCloseAutoFocus?: (event: Event) => void;
}

export function Menu({ label, items, trigger, align = "end", onCloseAutoFocus }: MenuProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {trigger ?? (
          <Button variant="ghost" size="sm" aria-label={label}>
            More
          </Button>
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          onCloseAutoFocus={onCloseAutoFocus}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-40 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg"
        >
          {items.map(({ label, hint, icon: Icon, danger, onSelect }) => (
            <DropdownMenu.Item
              key={label}
              onSelect={onSelect}
              className={cn(
                "flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-sunken",
                danger && "text-danger",
              )}
            >
              {Icon && <Icon aria-hidden className="size-3.5 opacity-70" />}
              <span className={cn(hint && "w-32")}>{label}</span>
              {hint && <span className="text-faint text-xs">{hint}</span>}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
