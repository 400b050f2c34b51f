"use client";

import {
  Bot,
  ChartColumn,
  Compass,
  FlaskConical,
  GitPullRequest,
  Grid3x3,
  Inbox,
  KeyRound,
  Layers,
  Library,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Plug,
  Rocket,
  Scale,
  ScanSearch,
  ScrollText,
  Settings,
  Upload,
  UserRound,
  UsersRound,
  Webhook,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { holds, usePerson } from "@/components/data/session";
import { WaitingBadge } from "@/components/inbox/badges";
import { AwaitingBadge } from "@/components/review/badges";
import type { Permission } from "@/lib/auth/permissions";

interface Page {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Without it, the page is neither listed nor shown. */
  permission?: Permission;
  /** Shown at the end of the line, such as a count. */
  badge?: ReactNode;
}

const GROUPS: Record<string, Page[]> = {
  Author: [
    { href: "/guide", label: "Getting started", icon: Compass },
    { href: "/behaviors", label: "Library", icon: Library },
    { href: "/services", label: "Services", icon: Bot },
    { href: "/conduct", label: "Conduct", icon: Scale },
    { href: "/personas", label: "Personas", icon: UserRound },
    { href: "/import", label: "Import", icon: Upload, permission: "author" },
  ],
  Test: [
    { href: "/playground", label: "Playground", icon: MessagesSquare },
    { href: "/scenarios", label: "Scenarios", icon: FlaskConical },
    { href: "/overlap", label: "Overlap", icon: Grid3x3 },
    { href: "/findings", label: "Findings", icon: ListChecks },
  ],
  Ship: [
    { href: "/changes", label: "Changes", icon: GitPullRequest, badge: <AwaitingBadge /> },
    { href: "/releases", label: "Releases", icon: Rocket },
    { href: "/connect", label: "Connect", icon: Plug },
  ],
  Observe: [
    { href: "/insights", label: "Insights", icon: ChartColumn },
    { href: "/batches", label: "Batch runs", icon: Layers },
    { href: "/decisions", label: "Decisions", icon: ScanSearch },
    { href: "/inbox", label: "Inbox", icon: Inbox, permission: "answer", badge: <WaitingBadge /> },
    { href: "/audit", label: "Audit", icon: ScrollText },
  ],
  Settings: [
    { href: "/settings", label: "Models", icon: Settings, permission: "configure" },
    { href: "/settings/people", label: "People", icon: UsersRound, permission: "manage_access" },
    { href: "/settings/keys", label: "API keys", icon: KeyRound, permission: "manage_access" },
    { href: "/settings/webhooks", label: "Webhooks", icon: Webhook, permission: "configure" },
  ],
};

/** The most specific entry that this address is under. */
export function pageAt(pathname: string): Page | undefined {
  return Object.values(GROUPS)
    .flat()
    .filter(({ href }) => `${pathname}/`.startsWith(`${href}/`))
    .sort((one, other) => other.href.length - one.href.length)[0];
}

function Group({ title, pages }: { title: string; pages: Page[] }): ReactNode {
  const current = pageAt(usePathname());
  const person = usePerson();
  const offered = pages.filter(({ permission }) => !permission || holds(person, permission));
  if (offered.length === 0) return null;
  return (
    <div>
      <p aria-hidden className="px-2 pb-0.5 text-faint text-xs">
        {title}
      </p>
      <ul aria-label={title}>
        {offered.map(({ href, label, icon: Icon, badge }) => (
          <li key={href}>
            <Link
              href={href}
              aria-current={href === current?.href ? "page" : undefined}
              className="flex h-6 items-center gap-2 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-line/60 hover:text-ink aria-[current]:bg-line aria-[current]:text-ink"
            >
              <Icon aria-hidden className="size-4 shrink-0" />
              {label}
              {badge}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Navigation(): ReactElement {
  return (
    <nav aria-label="Main" className="flex min-h-0 flex-col gap-2 overflow-y-auto">
      {Object.entries(GROUPS).map(([title, pages]) => (
        <Group key={title} title={title} pages={pages} />
      ))}
    </nav>
  );
}
