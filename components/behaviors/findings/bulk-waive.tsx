import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { BulkDialog } from "@/components/behaviors/bulk-dialog";
import { toggled } from "@/components/behaviors/editor-props";
import { api, call } from "@/components/data/api";
import { callForChanges } from "@/components/data/changes";
import { usePermission } from "@/components/data/session";
import { Checkbox } from "@/components/ui/checkbox";
import { Fold, Paged } from "@/components/ui/fold";
import { QueryState } from "@/components/ui/query-state";
import { TextField } from "@/components/ui/text-field";
import { counted } from "@/lib/domain/display";
import { type Finding, isBlocking, isOpen } from "@/lib/quality/checks/finding";

function FindingLines({ findings }: { findings: Finding[] }): ReactElement {
  return (
    <Paged entries={findings} size={20}>
      {(shown) =>
        shown.map(({ id, behaviors, problem }) => (
          <p key={id} className="wrap-anywhere text-xs">
            <span className="font-medium">{behaviors[0]?.name}:</span> {problem}
          </p>
        ))
      }
    </Paged>
  );
}

interface BulkWaiveProps {
  title: string;
  /** Narrows all findings to those on offer. */
  narrow: (findings: Finding[]) => Finding[];
  onClose: () => void;
}

/** Waives open advisory findings a check at a time. */
export function BulkWaiveDialog({ title, narrow, onClose }: BulkWaiveProps): ReactElement {
  const canReview = usePermission("review");
  const [checks, setChecks] = useState<string[]>([]);
  const [reason, setReason] = useState("");
  const query = useQuery<Finding[]>({
    // Apart from the workspace's keys, so that waiving does not wait for the checks to run again.
    queryKey: ["findings-to-waive"],
    queryFn: () => callForChanges("all-findings", (options) => api.findings.$get({}, options)),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const open = narrow(query.data ?? []).filter(isOpen);
  const advisory = open.filter((finding) => !isBlocking(finding));
  const blocking = open.length - advisory.length;
  const chosen = advisory.filter(({ check }) => checks.includes(check));

  async function waive(): Promise<string> {
    const json = { findings: chosen.map(({ id }) => id), reason };
    try {
      return `Waived ${counted((await call(api.bulk.waivers.$post({ json }))).count, "finding")}`;
    } catch (error) {
      void query.refetch();
      throw error;
    }
  }

  function group({ check, title, waivable_by }: Finding): ReactElement {
    const findings = advisory.filter((finding) => finding.check === check);
    const isBarred = waivable_by === "reviewer" && !canReview;
    return (
      <div key={check}>
        <Checkbox
          checked={checks.includes(check)}
          disabled={isBarred}
          onChange={(on) => setChecks(toggled(checks, check, on))}
        >
          {title}
          {isBarred && " (only a reviewer can waive this)"}
        </Checkbox>
        <div className="pl-5">
          <Fold summary={<span className="text-muted text-xs">{counted(findings.length, "finding")}</span>}>
            <FindingLines findings={findings} />
          </Fold>
        </div>
      </div>
    );
  }

  return (
    <BulkDialog
      title={title}
      description="Each waiver is recorded with your name. Its finding opens again if what it rests on changes."
      action={chosen.length > 0 ? `Waive ${counted(chosen.length, "finding")}` : "Waive"}
      disabled={chosen.length === 0 || reason.trim() === ""}
      run={waive}
      onClose={onClose}
    >
      <QueryState query={query}>
        {() => (
          <>
            {[...new Map(advisory.map((finding) => [finding.check, finding])).values()].map(group)}
            {advisory.length === 0 ? (
              <p>There is no open advisory finding to waive.</p>
            ) : (
              <TextField multiline label="Why are they acceptable?" value={reason} onChange={setReason} />
            )}
            {blocking > 0 && (
              <p className="text-muted text-xs">
                {counted(blocking, "blocking finding")} cannot be waived, only fixed.
              </p>
            )}
          </>
        )}
      </QueryState>
    </BulkDialog>
  );
}
