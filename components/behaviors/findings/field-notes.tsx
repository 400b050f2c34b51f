import type { ReactElement, ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { useReviewFeedback } from "@/components/drafts/review-feedback";
import { Comments } from "@/components/drafts/submitting/comments";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { counted } from "@/lib/domain/display";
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

/** The live findings and the reviewers' comments on some fields, such as `action.instruction`, folded to one line. */
export function FieldNotes({ fields, ...editor }: EditorProps & { fields: readonly string[] }): ReactNode {
  const { saved } = editor.draft;
  const { findings, outdated } = useDraftFindings(editor);
  const review = useReviewFeedback({ kind: "behaviors", id: saved.id });
  const comments = review.comments.filter(({ field }) =>
    fields.some((one) => `${field}.`.startsWith(`${one}.`)),
  );
  const here = STATUSES.flatMap((status) =>
    findings.filter((finding) => fields.includes(finding.field) && statusOf(finding) === status),
  );
  const [first, latest] = [here[0], comments.at(-1)];
  if (!first && !latest) return null;
  // What a behavior lacks before its first save is no fault yet.
  const isToDo = first?.check === "incomplete-record" && saved.version === 0;
  const title = (
    <>
      {first && (
        <span className={isToDo ? "text-muted" : INKS[statusOf(first)]}>
          {isToDo ? "To do" : LOOKS[statusOf(first)].label}
          {here.length > 1 && ` (1 of ${here.length})`}
        </span>
      )}
      {first && latest && " · "}
      {latest && <span className="text-accent">{counted(comments.length, "comment")}</span>}
    </>
  );
  return (
    <Disclosure
      title={title}
      summary={latest ? `${latest.author}: ${latest.text}` : first?.problem}
      className="text-xs"
    >
      <Comments namesField comments={comments} version={review.version} />
      {here.map((finding) => (
        <Note key={finding.id} finding={finding} outdated={outdated} {...editor} />
      ))}
    </Disclosure>
  );
}
