import type { ReactElement } from "react";
import { StopBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { Behavior } from "@/lib/domain/behavior";
import type { Item } from "@/lib/domain/snapshot";

interface BehaviorLinksProps {
  label: string;
  behaviors: readonly Item<Behavior>[];
}

export function BehaviorLinks({ label, behaviors }: BehaviorLinksProps): ReactElement {
  return (
    <ul aria-label={label} className="-m-1 flex max-h-52 flex-wrap gap-1 overflow-y-auto p-1">
      {behaviors.map(({ id, content }) => (
        <li key={id} className="flex max-w-full">
          <Link
            href={`/behaviors/${encodeURIComponent(id)}`}
            className="flex min-w-0 rounded hover:opacity-80"
          >
            <StopBadge stop={content.stop}>{content.name}</StopBadge>
          </Link>
        </li>
      ))}
    </ul>
  );
}
