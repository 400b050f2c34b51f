import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { api } from "@/components/data/api";
import { callForChanges } from "@/components/data/changes";
import { useJob } from "@/components/data/job-progress";
import { useSettled } from "@/components/drafts/use-settled";
import { withName } from "@/lib/domain/edits";
import type { Workspace } from "@/lib/domain/snapshot";
import type { Finding } from "@/lib/quality/checks/finding";
import { gapsIn } from "@/lib/quality/checks/incomplete";
import type { Progress } from "@/lib/workspace/jobs";

const TYPING_PAUSE_MS = 500;

/** Grows with every save. Keying on it, and not on `WORKSPACE_KEY`, spares a save the wait for the checks. */
function revisionOf({ behaviors, services, personas, pair_rules, waivers }: Workspace): number {
  return [behaviors, services, personas, pair_rules, waivers]
    .flat()
    .reduce((sum, item) => sum + item.version, 0);
}

interface DraftFindings {
  query: UseQueryResult<Finding[]>;
  findings: Finding[];
  /** Set while the first checks run, and `findings` are only those found so far. */
  progress: Progress | undefined;
  /** They are about an earlier state of the draft. */
  outdated: boolean;
}

/** Checks the draft whenever it has been still for a moment. All callers share one request. */
export function useDraftFindings({ draft, workspace }: EditorProps): DraftFindings {
  const { content, saved } = draft;
  const settled = useSettled(content, TYPING_PAUSE_MS);

  // A form that has only just been opened is empty, not wrong.
  const isStarted = saved.version > 0 || draft.dirty;
  const request = { param: { id: encodeURIComponent(saved.id) }, json: { content: withName(settled) } };
  const query = useQuery<Finding[]>({
    queryKey: ["draft-findings", revisionOf(workspace), request],
    queryFn: ({ signal }) =>
      callForChanges("draft-findings", (options) =>
        api.findings.drafts[":id"].$post(request, { ...options, init: { signal } }),
      ),
    placeholderData: keepPreviousData,
    enabled: isStarted,
    gcTime: 0,
    retry: false,
  });
  const progress = useJob<Finding[]>(`draft-findings:${saved.id}`, query.isLoading);
  // A gap that has just been filled goes at once, without waiting for the next answer.
  const gaps = gapsIn(content);
  const stillHolds = ({ check, problem }: Finding): boolean =>
    check !== "incomplete-record" || gaps.includes(problem);
  const findings = (isStarted && (query.data ?? progress?.so_far)?.filter(stillHolds)) || [];
  return { query, findings, progress, outdated: query.isPlaceholderData || settled !== content };
}
