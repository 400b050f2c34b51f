import { Archive, Pause, ShieldCheck } from "lucide-react";
import type { ReactElement } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { NameCell } from "@/components/drafts/items/name-cell";
import { UpdatedCell } from "@/components/drafts/items/updated-cell";
import { LiveState } from "@/components/drafts/submitting/live-state";
import { Badge, StopBadge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Cell } from "@/components/ui/table";
import { isSafeguard } from "@/lib/domain/behavior";
import { gapsIn } from "@/lib/quality/checks/incomplete";
import { BehaviorMenu } from "./behavior-menu";
import { type Status, statusOf } from "./filters";
import type { LibraryRow, Snippet } from "./find-behaviors";
import { SelectBox } from "./select-box";
import type { Selection } from "./use-selection";

const STATUS_LABELS: Record<Status, ReactElement | null> = {
  active: null,
  inactive: (
    <Badge tone="warning" icon={Pause}>
      Off
    </Badge>
  ),
  archived: <Badge icon={Archive}>Archived</Badge>,
};

function Match({ source, before, hit, after }: Snippet): ReactElement {
  return (
    <>
      <span className="font-medium text-muted">{source}: </span>
      {before}
      <mark className="rounded-sm bg-accent-soft font-medium text-accent">{hit}</mark>
      {after}
    </>
  );
}

interface BehaviorRowProps extends LibraryRow {
  serviceNames: ReadonlyMap<string, string>;
  selection: Selection | undefined;
}

export function BehaviorRow({ behavior, snippet, serviceNames, selection }: BehaviorRowProps): ReactElement {
  const { id, content } = behavior;
  const { category, priority } = content.tags;
  const services = content.applied_to_services.map((service) => serviceNames.get(service) ?? service);
  const triggers = content.conversation_triggers.length;
  const gaps = gapsIn(content).join(" ");
  const about = gaps ? (
    <span className="text-warning" title={gaps}>
      {gaps}
    </span>
  ) : (
    content.description
  );
  return (
    <tr className={cn("group", selection?.has(id) ? "bg-accent-soft/50" : "hover:bg-canvas")}>
      {selection && (
        <Cell className="pr-0">
          <SelectBox
            label={`Select ${content.name}`}
            checked={selection.has(id)}
            onChange={(checked, withShift) => selection.set(id, checked, withShift)}
          />
        </Cell>
      )}
      <NameCell href={`/behaviors/${encodeURIComponent(id)}`} name={content.name}>
        {snippet && snippet.source !== "Name" ? <Match {...snippet} /> : about}
      </NameCell>
      <Cell>
        <StopBadge stop={content.stop} />
      </Cell>
      <Cell className="text-muted text-xs">
        <p className="capitalize">{category ?? "–"}</p>
        {isSafeguard(content) && (
          <p className="flex items-center gap-1 text-accent">
            <ShieldCheck aria-hidden className="size-3" />
            Safeguard
          </p>
        )}
      </Cell>
      <Cell className={cn("text-xs capitalize", priority === "critical" ? "font-semibold" : "text-muted")}>
        {priority ?? "–"}
      </Cell>
      <Cell className="text-muted text-xs max-xl:hidden" title={services.join(", ")}>
        <p className="line-clamp-2 whitespace-normal">
          {services.join(", ") || <span className="text-warning">None</span>}
        </p>
      </Cell>
      <Cell className="pr-4 text-right text-muted text-xs tabular-nums max-xl:hidden">
        {triggers || <span className="text-warning">None</span>}
      </Cell>
      <Cell className="pr-0">
        {STATUS_LABELS[statusOf(content)]}
        <p className="text-xs">
          <LiveState kind="behaviors" id={id} />
        </p>
      </Cell>
      <UpdatedCell item={behavior} />
      <Cell className="overflow-visible pl-0 *:not-focus:not-aria-expanded:not-group-hover:pointer-fine:opacity-0">
        <Allowed to="author">
          <BehaviorMenu behavior={behavior} />
        </Allowed>
      </Cell>
    </tr>
  );
}
