import type { ReactNode } from "react";
import { usePermission } from "@/components/data/session";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/domain/display";
import type { UntestedSafeguard } from "@/lib/domain/scenario-result";

export function UntestedNotice({ untested }: { untested: readonly UntestedSafeguard[] }): ReactNode {
  const canAuthor = usePermission("author");
  if (untested.length === 0) return null;
  const count = new Set(untested.map(({ behavior }) => behavior.id)).size;
  return (
    <Notice
      tone="warning"
      title={`${counted(count, "safeguard")} cannot go live untested`}
      className="mx-5 my-3"
    >
      <p>Give each an example or a safety scenario, in other words than its triggers.</p>
      <ul className="mt-1 flex max-h-24 flex-wrap gap-x-4 overflow-y-auto">
        {untested.map(({ behavior, service }) => (
          <li key={`${service.id} ${behavior.id}`}>
            {canAuthor ? (
              <Link
                href={`/scenarios/new?${new URLSearchParams({ service: service.id, behavior: behavior.id })}`}
                className="underline hover:text-accent"
              >
                Test {behavior.name} on {service.name}
              </Link>
            ) : (
              `${behavior.name} on ${service.name}`
            )}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
