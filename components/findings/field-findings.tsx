import type { ReactElement, ReactNode } from "react";
import { Disclosure } from "@/components/editor/disclosure";
import type { EditorProps } from "@/components/editor/editor-props";
import { cn } from "@/components/ui/cn";
import { type Finding, isOpen, standingOf } from "@/lib/checks/finding";
import { FindingActions } from "./finding-actions";
import { FindingDetail, LOOKS } from "./finding-parts";
import { useDraftFindings } from "./use-draft-findings";

/** More than this would push the rest of the form out of sight. */
const UNFOLDED = 2;

const INKS = { blocking: "text-danger", advisory: "text-warning", waived: "text-muted" };

interface NoteProps extends EditorProps {
  finding: Finding;
  outdated: boolean;
}

function Note({ finding, ...props }: NoteProps): ReactElement {
  const standing = standingOf(finding);
  const { label, icon: Icon } = LOOKS[standing];
  // What a behavior still lacks is a to-do, which needs no explaining.
  const isToDo = finding.check === "incomplete-record" && finding.quotes.length === 0;
  const toDoInk = props.draft.saved.version === 0 ? "text-muted" : INKS.blocking;
  return (
    <article
      aria-label={finding.title}
      data-standing={standing}
      tabIndex={-1}
      className={cn(
        "flex scroll-m-24 gap-2 rounded-lg text-xs",
        isToDo ? toDoInk : `border bg-canvas px-3 py-2 ${INKS[standing]}`,
      )}
    >
      <Icon aria-hidden className="mt-px size-3.5 shrink-0" />
      {isToDo ? (
        <p>
          {finding.problem} {finding.remedy}
        </p>
      ) : (
        <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1.5 text-ink">
          <p>
            <span className={cn("font-semibold", INKS[standing])}>{label}:</span> {finding.problem}
          </p>
          <FindingDetail finding={finding} />
          <FindingActions finding={finding} {...props} />
        </div>
      )}
    </article>
  );
}

/** The live findings about some fields of the draft, such as `action.instruction`. */
export function FieldFindings({ fields, ...editor }: EditorProps & { fields: readonly string[] }): ReactNode {
  const { findings, outdated } = useDraftFindings(editor);
  const here = findings.filter(({ field }) => fields.includes(field));
  if (here.length === 0) return null;

  const open = here.filter(isOpen);
  const folded = [
    { name: "More findings", entries: open.slice(UNFOLDED) },
    { name: "Waived", entries: here.filter((finding) => !isOpen(finding)) },
  ].filter(({ entries }) => entries.length > 0);
  const note = (finding: Finding): ReactElement => (
    <Note key={finding.id} finding={finding} outdated={outdated} {...editor} />
  );
  return (
    <div className="flex flex-col gap-2">
      {open.slice(0, UNFOLDED).map(note)}
      {folded.map(({ name, entries }) => (
        <Disclosure key={name} title={`${name} (${entries.length})`} className="text-xs">
          {entries.map(note)}
        </Disclosure>
      ))}
    </div>
  );
}
