import { History } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { listed } from "@/lib/domain/display";
import type { Item } from "@/lib/domain/snapshot";
import type { Trace } from "@/lib/domain/trace";

function ifNewer(ran: Trace["service"] | undefined, latest: readonly Item<unknown>[] = []): string[] {
  const version = latest.find(({ id }) => id === ran?.id)?.version ?? 0;
  return ran && version > ran.version ? [`${ran.name} v${ran.version} (latest: v${version})`] : [];
}

/** Warns that a rerun may differ, where the service or a candidate has a newer version than the one that ran. */
export function NewerVersions({ trace: { service, candidates } }: { trace: Partial<Trace> }): ReactNode {
  const workspace = useWorkspace().data;
  const older = [
    ...ifNewer(service, workspace?.services),
    ...(candidates?.pool ?? []).flatMap(({ behavior }) => ifNewer(behavior, workspace?.behaviors)),
  ];
  if (older.length === 0) return null;
  return (
    <p className="wrap-anywhere flex gap-1.5 border-b bg-canvas px-5 py-1.5 text-muted text-xs">
      <History aria-hidden className="mt-0.5 size-3 shrink-0" />
      This turn ran on {listed(older)}, so a rerun may differ.
    </p>
  );
}
