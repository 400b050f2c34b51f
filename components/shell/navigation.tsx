"use client";

import {
  Bot,
  FlaskConical,
  Grid3x3,
  Library,
  ListChecks,
  MessagesSquare,
  Plug,
  Scale,
  Settings,
  UserRound,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactElement } from "react";

const PAGES = [
  { href: "/behaviors", label: "Library", icon: Library },
  { href: "/playground", label: "Playground", icon: MessagesSquare },
  { href: "/overlap", label: "Overlap", icon: Grid3x3 },
  { href: "/scenarios", label: "Scenarios", icon: FlaskConical },
  { href: "/findings", label: "Findings", icon: ListChecks },
  { href: "/services", label: "Services", icon: Bot },
  { href: "/conduct", label: "Conduct", icon: Scale },
  { href: "/personas", label: "Personas", icon: UserRound },
  { href: "/connect", label: "Connect", icon: Plug },
  { href: "/settings", label: "Settings", icon: Settings },
];

export function Navigation(): ReactElement {
  const pathname = usePathname();
  return (
    <nav aria-label="Main" className="flex flex-col gap-0.5">
      {PAGES.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={pathname.startsWith(href) ? "page" : undefined}
          className="flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-line/60 hover:text-ink aria-[current]:bg-line aria-[current]:text-ink"
        >
          <Icon aria-hidden className="size-4" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
