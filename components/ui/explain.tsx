"use client";

import { CircleHelp } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactElement } from "react";
import { WORDS, type Words } from "./words";

/** A small button that defines the words beside it. Put it next to a heading or label, never inside one. */
export function Explain({ words }: { words: Words }): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger className="-m-1 inline-flex size-6 shrink-0 items-center justify-center rounded-full align-middle text-faint hover:text-ink">
        <CircleHelp aria-hidden className="size-3.5" />
        <span className="sr-only">Explain “{words[0].toLowerCase()}”</span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Meanings"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 w-80 rounded-lg border bg-surface p-3 shadow-lg outline-none"
        >
          <dl className="flex flex-col gap-2">
            {words.map((word) => (
              <div key={word}>
                <dt className="font-medium">{word}</dt>
                <dd className="text-muted">{WORDS[word]}</dd>
              </div>
            ))}
          </dl>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
