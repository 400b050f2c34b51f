"use client";

import { Dialog as Primitive } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "./button";
import { cn } from "./cn";

const SHAPES = {
  narrow: "inset-x-0 top-[10vh] mx-auto max-h-[80vh] w-[32rem] rounded-xl border",
  wide: "inset-x-0 top-[6vh] mx-auto max-h-[88vh] w-[58rem] rounded-xl border",
  sheet: "inset-y-0 right-0 w-[42rem] border-l",
};

interface DialogProps {
  title: string;
  description: ReactNode;
  shape?: keyof typeof SHAPES;
  footer?: ReactNode;
  /** Only its buttons close it: neither Escape nor a click outside does. */
  isPinned?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** A menu's item is gone by the time the dialog closes, so the menu's button stands in for it. */
function findOpener(): HTMLElement | null {
  const focused = globalThis.document?.activeElement;
  const menuButton = focused?.closest('[role="menu"]')?.getAttribute("aria-labelledby");
  if (menuButton) return document.getElementById(menuButton);
  return focused && focused instanceof HTMLElement ? focused : null;
}

/** Open for as long as it is rendered. */
export function Dialog(props: DialogProps): ReactElement {
  const { title, description, shape = "narrow", footer, isPinned, onClose, children } = props;
  const hold = isPinned ? (event: Event): void => event.preventDefault() : undefined;
  const [opener] = useState(findOpener);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Primitive.Content
          onEscapeKeyDown={hold}
          onInteractOutside={hold}
          onCloseAutoFocus={() => {
            // Radix returns focus only to a trigger of its own. One that the caller has moved on stays put.
            if (document.activeElement === document.body) opener?.focus();
          }}
          className={cn("fixed z-40 flex max-w-[94vw] flex-col bg-surface shadow-xl", SHAPES[shape])}
        >
          <header className="py-4 pr-16 pl-5">
            <Primitive.Title className="wrap-anywhere font-semibold text-base">{title}</Primitive.Title>
            <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>
          </header>
          {children && <div className="min-h-0 flex-1 overflow-y-auto px-5 pt-1 pb-5">{children}</div>}
          {footer && (
            <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
              {footer}
            </footer>
          )}
          <Primitive.Close asChild>
            <Button variant="ghost" size="sm" className="absolute top-3.5 right-3 font-normal">
              Close
            </Button>
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
