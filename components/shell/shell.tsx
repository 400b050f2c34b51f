"use client";

import { Lock } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { signInHref } from "@/components/accounts/addresses";
import { Redirect } from "@/components/accounts/redirect";
import { ROLE_WORDS } from "@/components/accounts/roles";
import { holds, useSession } from "@/components/data/session";
import { UpgradeBar } from "@/components/shipping/releases/upgrade-bar";
import { Brand } from "@/components/ui/brand";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { PageTabs } from "@/components/ui/page";
import { ErrorState } from "@/components/ui/query-state";
import type { Person } from "@/lib/domain/account";
import { placeOf, tabsAt } from "./areas";
import { CommandMenu } from "./command-menu";
import { EmbedderBar } from "./embedder-bar";
import { ModelSummary } from "./model-summary";
import { Navigation } from "./navigation";
import { PersonMenu } from "./person-menu";
import { SampleBanner } from "./sample-banner";
import { ThemeSwitch } from "./theme-switch";

/** Stands in for a page whose every request the server would refuse. */
function PageGuard({ person, children }: { person: Person; children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const needed = pathname.endsWith("/new") ? "author" : placeOf(pathname)?.page.permission;
  if (!needed || holds(person, needed)) return children;
  return (
    <EmptyState
      icon={Lock}
      title="Your role cannot use this page"
      description={`You have the role ${ROLE_WORDS[person.role].label}. An admin can change that.`}
    >
      <ButtonLink href="/behaviors">Go to the library</ButtonLink>
    </EmptyState>
  );
}

const OPEN_PAGES = ["/sign-in", "/welcome", "/invite"];

interface FrameProps {
  person: Person;
  isSample: boolean;
  children: ReactNode;
}

/** Pages fill `main` as a column and scroll inside it. */
function Frame({ person, isSample, children }: FrameProps): ReactElement {
  const pathname = usePathname();
  const fitsPhone = placeOf(pathname)?.page.fitsPhone;
  return (
    <div
      className={cn("flex h-dvh max-md:flex-col print:block print:h-auto", !fitsPhone && "min-w-[1024px]")}
    >
      <a href="#main" className="sr-only z-50 rounded bg-surface focus:not-sr-only focus:absolute focus:p-2">
        Skip to the page
      </a>
      <aside className="flex shrink-0 px-2 pb-2 max-md:max-w-dvw max-md:flex-wrap max-md:items-center max-md:gap-x-1 md:w-46 md:flex-col print:hidden">
        <Brand />
        <CommandMenu person={person} />
        <Navigation />
        <div className="flex flex-col gap-1 max-md:max-w-28 md:mt-auto md:border-t md:pt-2">
          <div className="flex flex-col max-md:hidden">
            <ModelSummary />
          </div>
          <PersonMenu person={person} isSample={isSample} />
          <div className="max-md:hidden">
            <ThemeSwitch />
          </div>
        </div>
      </aside>
      <main
        id="main"
        className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden bg-surface max-md:border-t md:border-l print:block print:overflow-visible print:border-0"
      >
        {isSample && <SampleBanner role={person.role} />}
        <EmbedderBar />
        <UpgradeBar />
        <PageTabs value={tabsAt(pathname, person)}>
          <PageGuard person={person}>{children}</PageGuard>
        </PageTabs>
      </main>
    </div>
  );
}

/** Shows a page only to someone who is signed in, but for the pages that lead there. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const { data: session, error, refetch } = useSession();
  if (OPEN_PAGES.includes(pathname)) return <main className="h-dvh overflow-y-auto">{children}</main>;
  if (!session) return error && <ErrorState error={error} onRetry={() => refetch()} />;
  if (!session.person) return <Redirect to={signInHref()} />;
  return (
    <Frame person={session.person} isSample={session.workspace === "sample"}>
      {children}
    </Frame>
  );
}
