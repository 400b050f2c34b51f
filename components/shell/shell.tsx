import { SlidersHorizontal } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { EmbedderBar } from "./embedder-bar";
import { ModelSummary } from "./model-summary";
import { Navigation } from "./navigation";
import { ThemeSwitch } from "./theme-switch";

/** Pages fill `main` as a column and scroll inside it. */
export function Shell({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="flex h-dvh min-w-[1024px]">
      <a href="#main" className="sr-only z-50 rounded bg-surface focus:not-sr-only focus:absolute focus:p-2">
        Skip to the page
      </a>
      <aside className="flex w-46 shrink-0 flex-col gap-2 px-2 pb-2">
        <p className="flex h-12 items-center gap-2 px-2 font-semibold">
          <SlidersHorizontal aria-hidden className="size-5 rounded-md bg-accent p-1 text-on-accent" />
          Behavior Studio
        </p>
        <Navigation />
        <div className="mt-auto flex flex-col gap-2">
          <ModelSummary />
          <ThemeSwitch />
        </div>
      </aside>
      <main id="main" className="relative flex min-w-0 flex-1 flex-col overflow-hidden border-l bg-surface">
        <EmbedderBar />
        {children}
      </main>
    </div>
  );
}
