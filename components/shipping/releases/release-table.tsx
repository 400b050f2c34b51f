import { Radio } from "lucide-react";
import type { ReactElement } from "react";
import { NameCell } from "@/components/drafts/items/name-cell";
import { releaseHref } from "@/components/drafts/submitting/links";
import { Badge } from "@/components/ui/badge";
import { Paged } from "@/components/ui/fold";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import type { ReleaseSummary } from "@/lib/shipping/releases/history";
import { EXCEPTION_NAMES } from "./wording";

export function LiveBadge({ rollout }: Pick<ReleaseSummary, "rollout">): ReactElement {
  const part =
    rollout?.side === "older" ? "the rest" : rollout?.audience ? "an audience" : `${rollout?.share}%`;
  return (
    <Badge tone="accent" icon={Radio}>
      Live{rollout?.is_open && ` for ${part}`}
    </Badge>
  );
}

function Row({
  number,
  note,
  author,
  created_at,
  replaced_at,
  approvals,
  exceptions,
  holds_withdrawn,
  rollout,
}: ReleaseSummary): ReactElement {
  const reviewers = [...new Set(approvals.map(({ reviewer }) => reviewer))];
  return (
    <tr className="hover:bg-canvas">
      <NameCell href={releaseHref(number)} name={`Release ${number}`}>
        {note}
      </NameCell>
      <Cell className="text-muted text-xs" title={reviewers.join(", ")}>
        <p className="truncate">{reviewers.join(", ") || "–"}</p>
        <div className="flex flex-wrap gap-1">
          {[...new Set(exceptions.map(({ kind }) => kind))].map((kind) => (
            <Badge key={kind} tone="warning">
              {EXCEPTION_NAMES[kind]}
            </Badge>
          ))}
          {holds_withdrawn.length > 0 && <Badge tone="danger">Holds a withdrawn version</Badge>}
        </div>
      </Cell>
      <Cell className="text-muted text-xs">
        <When at={created_at} />
        <p className="truncate text-faint">{author}</p>
      </Cell>
      <Cell className="text-muted text-xs">
        {replaced_at ? <When at={replaced_at} /> : <LiveBadge rollout={rollout} />}
      </Cell>
    </tr>
  );
}

export function ReleaseTable({ releases }: { releases: readonly ReleaseSummary[] }): ReactElement {
  return (
    <Paged entries={releases} size={100}>
      {(shown) => (
        <Table aria-label="Releases">
          <thead>
            <tr>
              <HeadCell>Release</HeadCell>
              <HeadCell className="w-52">Approved by</HeadCell>
              <HeadCell className="w-42">Published</HeadCell>
              <HeadCell className="w-42">Live until</HeadCell>
            </tr>
          </thead>
          <tbody>
            {shown.map((release) => (
              <Row key={release.number} {...release} />
            ))}
          </tbody>
        </Table>
      )}
    </Paged>
  );
}
