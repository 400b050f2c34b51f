import { ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import { isRecord } from "@/components/drafts/field-changes";
import { changeHref, itemHref, releaseHref } from "@/components/drafts/submitting/links";
import { Button, ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Cell } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import type { NamedAuditRow } from "@/db/audit-queries";
import { SUBJECT_KINDS } from "@/lib/domain/change";
import { changeFilter } from "./audit-data";
import { inWords, type Names, stateFields, subjectName } from "./entry-wording";

interface EntryProps {
  entry: NamedAuditRow;
  names: Names;
}

function subjectHref({ subject_kind, subject_id: id, after }: NamedAuditRow): string | undefined {
  if (subject_kind === "change") return changeHref(Number(id));
  if (subject_kind === "release") return releaseHref(Number(id));
  const kind = (["behaviors", "services", "scenarios", "personas"] as const).find(
    (one) => SUBJECT_KINDS[one] === subject_kind,
  );
  return (
    kind &&
    itemHref({ kind, id }, isRecord(after) && typeof after.version === "number" ? after.version : undefined)
  );
}

function State({ title, fields }: { title: string; fields: [string, string][] }): ReactElement {
  return (
    <section aria-label={title} className="min-w-0">
      <h2 className="font-semibold">{title}</h2>
      {fields.length === 0 && <p className="text-faint">Nothing</p>}
      <dl className="wrap-anywhere grid grid-cols-[6rem_minmax(0,1fr)] gap-x-2">
        {fields.map(([label, text]) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd className="whitespace-pre-wrap">{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Details({ entry, names }: EntryProps): ReactElement {
  const { before, after, hash, subject_kind, subject_id } = entry;
  const href = subjectHref(entry);
  return (
    <td colSpan={5} className="border-b bg-canvas px-5 py-3 text-xs">
      <div className="grid grid-cols-2 gap-6">
        <State title="Before" fields={stateFields(before, names)} />
        <State title="After" fields={stateFields(after, names)} />
      </div>
      <div className="mt-3 flex items-center gap-2">
        {href && (
          <ButtonLink size="sm" href={href}>
            {subject_kind === "release"
              ? "Open its approvals, exceptions and tests"
              : `Open the ${subject_kind}`}
          </ButtonLink>
        )}
        <Button size="sm" onClick={() => changeFilter({ subject_kind, subject_id, actor: "", action: "" })}>
          All entries about it
        </Button>
        <p className="ml-auto truncate text-faint">
          Entry hash <span className="font-mono">{hash}</span>
        </p>
      </div>
    </td>
  );
}

export function EntryRow({ entry, names }: EntryProps): ReactElement {
  const { sequence, at, actor, action, subject_kind, after } = entry;
  const [open, setOpen] = useState(false);
  const { version, reason, title, note } = isRecord(after) ? after : {};
  const remark = [reason, title, note].find((text) => typeof text === "string");
  return (
    <>
      <tr className="relative hover:bg-canvas">
        <Cell>
          <button
            type="button"
            aria-label={`Entry ${sequence}`}
            aria-expanded={open}
            className="flex items-center gap-1 text-faint text-xs tabular-nums outline-none after:absolute after:inset-0.5 after:rounded focus-visible:after:outline-2 focus-visible:after:outline-accent"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight aria-hidden className={cn("size-3.5", open && "rotate-90")} />
            {sequence}
          </button>
        </Cell>
        <Cell className="text-muted text-xs tabular-nums">
          <When at={at} />
        </Cell>
        <Cell>{actor}</Cell>
        <Cell>{inWords(action)}</Cell>
        <Cell>
          <span className="text-muted">{inWords(subject_kind)}</span>{" "}
          <span className="font-medium">{subjectName(entry, names)}</span>
          {typeof version === "number" && version > 0 && <span className="text-muted"> v{version}</span>}
          {remark && <span className="text-faint"> · {remark}</span>}
        </Cell>
      </tr>
      {open && (
        <tr>
          <Details entry={entry} names={names} />
        </tr>
      )}
    </>
  );
}
