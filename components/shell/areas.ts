import {
  Bot,
  ChartColumn,
  FlaskConical,
  GitPullRequest,
  Grid3x3,
  Inbox,
  Library,
  type LucideIcon,
  MessagesSquare,
  Settings,
} from "lucide-react";
import { holds } from "@/components/data/session";
import type { Permission } from "@/lib/accounts/permissions";
import type { Person } from "@/lib/domain/account";

export interface Page {
  href: string;
  label: string;
  /** Other addresses whose pages count as under it. */
  owns?: string[];
  /** Without it, the page is neither listed nor shown. */
  permission?: Permission;
  /** It belongs to the area, and has no tab there. */
  isUnlisted?: true;
  /** It and the pages under it are laid out for any width. The others scroll sideways below 1024 px. */
  fitsPhone?: true;
}

/** One link of the navigation. It opens the first of its pages that the person may use. */
export interface Area {
  label: string;
  icon: LucideIcon;
  pages: Page[];
}

export const AREAS: readonly Area[] = [
  {
    label: "Library",
    icon: Library,
    pages: [
      { href: "/behaviors", label: "Behaviors" },
      { href: "/findings", label: "Findings" },
      { href: "/personas", label: "Personas" },
      { href: "/import", label: "Import", permission: "author", isUnlisted: true },
      { href: "/guide", label: "Getting started", isUnlisted: true },
    ],
  },
  { label: "Playground", icon: MessagesSquare, pages: [{ href: "/playground", label: "Playground" }] },
  { label: "Overlap", icon: Grid3x3, pages: [{ href: "/overlap", label: "Overlap" }] },
  {
    label: "Tests",
    icon: FlaskConical,
    pages: [
      { href: "/tests", label: "Tests", owns: ["/scenarios"] },
      { href: "/tests/runs", label: "Runs", owns: ["/batches"] },
    ],
  },
  {
    label: "Review",
    icon: GitPullRequest,
    pages: [
      { href: "/changes", label: "Changes", fitsPhone: true },
      { href: "/releases", label: "Releases" },
      { href: "/rollouts", label: "Rollouts" },
      { href: "/audit", label: "Audit" },
    ],
  },
  {
    label: "Monitor",
    icon: ChartColumn,
    pages: [
      { href: "/insights", label: "Insights" },
      { href: "/decisions", label: "Decisions" },
    ],
  },
  {
    label: "Inbox",
    icon: Inbox,
    pages: [{ href: "/inbox", label: "Inbox", permission: "answer", fitsPhone: true }],
  },
  { label: "Services", icon: Bot, pages: [{ href: "/services", label: "Services" }] },
  {
    label: "Settings",
    icon: Settings,
    pages: [
      { href: "/settings", label: "Models", permission: "configure" },
      { href: "/settings/people", label: "People", permission: "manage_access" },
      { href: "/connect", label: "Connect" },
      { href: "/settings/keys", label: "API keys", permission: "manage_access" },
      { href: "/settings/webhooks", label: "Webhooks", permission: "configure" },
      { href: "/api-reference", label: "API reference" },
    ],
  },
];

/** The most specific page that this address is under. */
export function placeOf(pathname: string): { area: Area; page: Page } | undefined {
  return AREAS.flatMap((area) => area.pages.map((page) => ({ area, page })))
    .filter(({ page }) =>
      [page.href, ...(page.owns ?? [])].some((href) => `${pathname}/`.startsWith(`${href}/`)),
    )
    .sort((one, other) => other.page.href.length - one.page.href.length)[0];
}

export function pagesFor(person: Person | undefined, { pages }: Area): Page[] {
  return pages.filter(({ permission }) => !permission || holds(person, permission));
}

/** The tabs of the area, if this address is one of several. */
export function tabsAt(pathname: string, person: Person): Page[] {
  const area = placeOf(pathname)?.area;
  const tabs = area ? pagesFor(person, area).filter(({ isUnlisted }) => !isUnlisted) : [];
  return tabs.length > 1 && tabs.some(({ href }) => href === pathname) ? tabs : [];
}
