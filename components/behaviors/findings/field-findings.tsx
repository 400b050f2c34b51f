import type { ReactElement, ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor/editor-props";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { type Finding, statusOf } from "@/lib/quality/checks/finding";
import { FindingActions } from "./finding-actions";
import { FindingDetail, LOOKS } from "./finding-parts";
import { useDraftFindings } from "./use-draft-findings";

const STATUSES = ["blocking", "advisory", "waived"] as const;
const INKS = { blocking: "text-danger", advisory: "text-warning", waived: "text-muted" };

interface NoteProps extends EditorProps {
  finding: Finding;
  outdated: boolean;
}

function Note({ finding, ...props }: NoteProps): ReactElement {
  const status = statusOf(finding);
  return (
    <article
      aria-label={finding.title}
      data-status={status}
      tabIndex={-1}
      className="wrap-anywhere flex scroll-m-24 flex-col gap-1.5 rounded-lg border bg-canvas px-3 py-2"
    >
      <p>
        <span className={cn("font-semibold", INKS[status])}>{LOOKS[status].label}:</span> {finding.problem}
      </p>
      <FindingDetail finding={finding} />
      <FindingActions finding={finding} {...props} />
    </article>
  );
}

/** The live findings about some fields of the draft, such as `action.instruction`, folded to one line. */
export function FieldFindings({ fields, ...editor }: EditorProps & { fields: readonly string[] }): ReactNode {
  const { findings, outdated } = useDraftFindings(editor);
  const here = STATUSES.flatMap((status) =>
    findings.filter((finding) => fields.includes(finding.field) && statusOf(finding) === status),
  );
  const [first] = here;
  if (!first) return null;
  const status = statusOf(first);
  // What a behavior lacks before its first save is no fault yet.
  const isToDo = first.check === "incomplete-record" && editor.draft.saved.version === 0;
  const title = (
    <span className={isToDo ? "text-muted" : INKS[status]}>
      {isToDo ? "To do" : LOOKS[status].label}
      {here.length > 1 && ` (1 of ${here.length})`}
    </span>
  );
  return (
    <Disclosure title={title} summary={first.problem} className="text-xs">
      {here.map((finding) => (
        <Note key={finding.id} finding={finding} outdated={outdated} {...editor} />
      ))}
    </Disclosure>
  );
}
