import type { ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { ApiError } from "@/components/data/api";
import { Badge } from "@/components/ui/badge";
import { counted } from "@/lib/domain/display";
import { isBlocking, isOpen } from "@/lib/quality/checks/finding";
import { LOOKS } from "./finding-parts";
import { useDraftFindings } from "./use-draft-findings";

/** Counts the draft's open findings, which are folded, and leads to the most pressing. */
export function FindingsBadge(props: EditorProps): ReactNode {
  const { query, findings, progress } = useDraftFindings(props);
  // Content that the server refuses is pointed out at its field, on saving.
  if (query.error && !(query.error instanceof ApiError && query.error.status === 400)) {
    return (
      <button
        type="button"
        className="flex rounded"
        title={query.error.message}
        onClick={() => query.refetch()}
      >
        <Badge tone="warning">Checks did not run. Retry</Badge>
      </button>
    );
  }
  const open = findings.filter(isOpen);
  const checking = progress && (
    <Badge>
      Checking: {progress.done} of {progress.total}
    </Badge>
  );
  if (open.length === 0) return checking;

  const status = open.some(isBlocking) ? "blocking" : "advisory";
  const { tone, icon } = LOOKS[status];
  function goToFirst(): void {
    const first = document.querySelector<HTMLElement>(`[data-status=${status}]`);
    first?.closest("details")?.setAttribute("open", "");
    first?.focus();
  }
  return (
    <button
      type="button"
      className="flex rounded"
      title={`Go to the first ${status} one`}
      onClick={goToFirst}
    >
      <Badge tone={tone} icon={icon}>
        {counted(open.length, "finding")}
        {progress && " so far"}
      </Badge>
    </button>
  );
}
