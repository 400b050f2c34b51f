import type { ReactElement } from "react";
import { libraryUrl } from "@/components/data/library-url";
import { Link } from "@/components/ui/link";
import { type Behavior, runsOn } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import type { Item } from "@/lib/domain/snapshot";

export function countRunning(behaviors: readonly Item<Behavior>[], serviceId: string): number {
  return behaviors.filter(({ content }) => runsOn(content, serviceId)).length;
}

/** Links to those same behaviors in the library. */
export function BehaviorCount({ count, serviceId }: { count: number; serviceId: string }): ReactElement {
  if (count === 0) return <span className="text-faint text-xs">No behaviors</span>;
  return (
    <Link
      href={libraryUrl({ service: serviceId, status: "active" })}
      className="text-accent text-xs hover:underline"
    >
      {counted(count, "behavior")}
    </Link>
  );
}
