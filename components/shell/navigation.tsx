"use client";

import { usePathname } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { usePerson } from "@/components/data/session";
import { AwaitingBadge } from "@/components/drafts/submitting/badges";
import { WaitingBadge } from "@/components/monitoring/inbox/badges";
import { Link } from "@/components/ui/link";
import { AREAS, pagesFor, placeOf } from "./areas";

const BADGES: Record<string, ReactNode> = { Review: <AwaitingBadge />, Inbox: <WaitingBadge /> };

export function Navigation(): ReactElement {
  const current = placeOf(usePathname())?.area;
  const person = usePerson();
  return (
    <nav aria-label="Main" className="min-h-0 overflow-y-auto max-md:order-last max-md:w-full">
      <ul className="flex max-md:flex-wrap md:flex-col md:gap-0.5">
        {AREAS.map((area) => {
          const { label, icon: Icon } = area;
          const [first] = pagesFor(person, area);
          if (!first) return null;
          return (
            <li key={label}>
              <Link
                href={first.href}
                aria-current={area === current ? "page" : undefined}
                className="flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-line/60 hover:text-ink aria-[current]:bg-line aria-[current]:text-ink"
              >
                <Icon aria-hidden className="size-4 shrink-0 max-md:hidden" />
                {label}
                {BADGES[label]}
              </Link>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
