"use client";

import { ChevronRight } from "lucide-react";
import { usePathname } from "next/navigation";
import { createContext, type ReactElement, type ReactNode, use } from "react";
import { cn } from "./cn";
import { Explain } from "./explain";
import { Link } from "./link";
import type { Words } from "./words";

/** The pages that share an area with this one, itself included. Its header shows them in place of a title. */
export const PageTabs = createContext<readonly { href: string; label: string }[]>([]);

function Siblings(): ReactElement {
  const pathname = usePathname();
  return (
    <nav aria-label="Pages of this area" className="-ml-2 flex shrink-0 gap-0.5">
      {use(PageTabs).map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === pathname ? "page" : undefined}
          className="flex h-7 items-center rounded-md px-2 font-medium text-muted hover:text-ink aria-[current]:bg-line aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

interface PageHeaderProps {
  title: ReactNode;
  explain?: Words;
  parent?: { label: string; href: string };
  /** Badges or a short note beside the title. */
  detail?: ReactNode;
  /** Actions, at the right. */
  children?: ReactNode;
}

export function PageHeader({ title, explain, parent, detail, children }: PageHeaderProps): ReactElement {
  const hasTabs = use(PageTabs).length > 0 && !parent;
  return (
    <header
      className={cn(
        "flex min-h-12 shrink-0 items-center gap-2 border-b px-5 py-1.5 max-md:flex-wrap",
        hasTabs && "flex-wrap",
      )}
    >
      {parent && (
        <>
          <Link href={parent.href} className="shrink-0 text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight aria-hidden className="size-3.5 shrink-0 text-faint" />
        </>
      )}
      <h1 className={hasTabs ? "sr-only" : "truncate font-semibold"}>{title}</h1>
      {hasTabs && <Siblings />}
      {explain && <Explain words={explain} />}
      <div className="flex shrink-0 items-center gap-2 text-faint">{detail}</div>
      <div className="ml-auto flex shrink-0 items-center gap-2">{children}</div>
    </header>
  );
}

interface SectionProps {
  title: string;
  explain?: Words;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A titled part of a form or a panel, ruled off from the next. */
export function Section({
  title,
  explain,
  description,
  actions,
  className,
  children,
}: SectionProps): ReactElement {
  return (
    <section
      aria-label={title}
      className={cn("flex flex-col gap-3 border-b px-5 py-4 last:border-b-0", className)}
    >
      <header className="flex items-start justify-between gap-3 max-md:flex-wrap">
        <div className="min-w-0">
          <div className="flex items-center gap-1.5">
            <h2 className="font-semibold">{title}</h2>
            {explain && <Explain words={explain} />}
          </div>
          {description && <p className="text-muted text-xs">{description}</p>}
        </div>
        {actions && <div className="flex max-w-full shrink-0 items-center gap-2">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
