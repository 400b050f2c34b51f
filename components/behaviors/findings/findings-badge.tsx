import type { ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor/editor-props";
import { ApiError } from "@/components/data/api";
import { Badge } from "@/components/ui/badge";
import { counted } from "@/lib/domain/display";
import { isBlocking, isOpen } from "@/lib/quality/checks/finding";
import { LOOKS } from "./finding-parts";
import { useDraftFindings } from "./use-draft-findings";

/** Counts the draft's open findings, which are folded, and leads to the most pressing. */
export function FindingsBadge(props: EditorProps): ReactNode {
  const { query, findings } = useDraftFindings(props);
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
  if (open.length === 0) return null;

  const standing = open.some(isBlocking) ? "blocking" : "advisory";
  const { tone, icon } = LOOKS[standing];
  function goToFirst(): void {
    const first = document.querySelector<HTMLElement>(`[data-standing=${standing}]`);
    first?.closest("details")?.setAttribute("open", "");
    first?.focus();
  }
  return (
    <button
      type="button"
      className="flex rounded"
      title={`Go to the first ${standing} one`}
      onClick={goToFirst}
    >
      <Badge tone={tone} icon={icon}>
        {counted(open.length, "finding")}
      </Badge>
    </button>
  );
}
