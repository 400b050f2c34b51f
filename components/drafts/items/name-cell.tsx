import type { ReactElement, ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Cell } from "@/components/ui/table";

interface NameCellProps {
  href: string;
  name: string;
  children: ReactNode;
}

/** An item's name over one line about it. The whole cell is the link. */
export function NameCell({ href, name, children }: NameCellProps): ReactElement {
  return (
    <Cell className="relative h-12">
      <Link
        href={href}
        className="block truncate font-medium outline-none after:absolute after:inset-0.5 after:rounded hover:text-accent focus-visible:after:outline-2 focus-visible:after:outline-accent"
      >
        {name}
      </Link>
      <p className="truncate text-faint text-xs">{children}</p>
    </Cell>
  );
}
