import { ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import { isRecord } from "@/components/drafts/field-changes";
import { fieldLabel, fieldText } from "@/components/drafts/field-wording";
import { changeHref, itemHref, releaseHref } from "@/components/review/links";
import { utcTime } from "@/components/review/wording";
import { Button, ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Cell } from "@/components/ui/table";
import type { NamedAuditRow } from "@/db/audit-queries";
import { SUBJECT_KINDS } from "@/lib/domain/change";
import { changeFilter } from "./audit-data";

/** As in "Changes requested" for `changes_requested`. */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** The export has these too. */
const ON_THE_RELEASE_PAGE = ["exceptions", "approvals", "evidence"];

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

function State({ title, state }: { title: string; state: unknown }): ReactElement {
  const fields = Object.entries(isRecord(state) ? state : {})
    .filter(([key]) => !ON_THE_RELEASE_PAGE.includes(key))
    .map(([key, value]) => [fieldLabel([key]), fieldText([key], value, [])])
    .filter(([, text]) => text !== "");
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

function Details({ entry }: { entry: NamedAuditRow }): ReactElement {
  const { before, after, hash, subject_kind, subject_id } = entry;
  const href = subjectHref(entry);
  return (
    <td colSpan={5} className="border-b bg-canvas px-5 py-3 text-xs">
      <div className="grid grid-cols-2 gap-6">
        <State title="Before" state={before} />
        <State title="After" state={after} />
      </div>
      <div className="mt-3 flex items-center gap-2">
        {href && (
          <ButtonLink size="sm" href={href} prefetch={false}>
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

export function EntryRow({ entry }: { entry: NamedAuditRow }): ReactElement {
  const { sequence, at, actor, action, subject_kind, subject_id, subject_name, after } = entry;
  const [open, setOpen] = useState(false);
  const { version, reason, title, note } = isRecord(after) ? after : {};
  const { name, email } = [after, entry.before].find(isRecord) ?? {};
  const named = [subject_name, email, name].find((text) => typeof text === "string");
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
          <time dateTime={at}>{utcTime(at)}</time>
        </Cell>
        <Cell>{actor}</Cell>
        <Cell>{inWords(action)}</Cell>
        <Cell>
          <span className="text-muted">{inWords(subject_kind)}</span>{" "}
          <span className="font-medium">{named ?? subject_id}</span>
          {typeof version === "number" && version > 0 && <span className="text-muted"> v{version}</span>}
          {remark && <span className="text-faint"> · {remark}</span>}
        </Cell>
      </tr>
      {open && (
        <tr>
          <Details entry={entry} />
        </tr>
      )}
    </>
  );
}
