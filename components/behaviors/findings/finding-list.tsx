import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import type { Workspace } from "@/lib/domain/snapshot";
import { type Finding, statusOf } from "@/lib/quality/checks/finding";
import { FindingActions } from "./finding-actions";
import { FindingDetail, LOOKS } from "./finding-parts";
import { behaviorHref } from "./links";

const PAGE = 50;

function Row({ finding, workspace }: { finding: Finding; workspace: Workspace }): ReactElement {
  const { label, tone, icon } = LOOKS[statusOf(finding)];
  return (
    <article
      aria-label={finding.title}
      className="grid grid-cols-[6rem_minmax(0,1fr)_11rem] gap-4 border-b px-5 py-3.5"
    >
      <div>
        <Badge tone={tone} icon={icon}>
          {label}
        </Badge>
      </div>
      <div className="wrap-anywhere flex max-w-3xl flex-col gap-2">
        <div>
          <h2 className="font-semibold">{finding.title}</h2>
          <p>{finding.problem}</p>
        </div>
        <FindingDetail finding={finding} />
        <FindingActions finding={finding} workspace={workspace} />
      </div>
      <div className="flex flex-col items-end gap-0.5">
        {finding.behaviors.map((behavior) => (
          <Link
            key={behavior.id}
            href={behaviorHref(behavior)}
            title={`Edit ${behavior.name}`}
            className="max-w-full truncate font-medium text-accent hover:underline"
          >
            {behavior.name}
          </Link>
        ))}
      </div>
    </article>
  );
}

export function FindingList({
  findings,
  workspace,
}: {
  findings: Finding[];
  workspace: Workspace;
}): ReactElement {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <Paged entries={findings} size={PAGE} className="mx-auto my-4 flex">
        {(shown) => shown.map((finding) => <Row key={finding.id} finding={finding} workspace={workspace} />)}
      </Paged>
    </div>
  );
}
