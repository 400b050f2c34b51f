import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useEffect, useRef } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/accounts/allowed";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { useSaveItem } from "@/components/data/workspace";
import { WeakeningNotice } from "@/components/drafts/weakening";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { CalibrationReport } from "@/lib/authoring/calibration/calibrate-draft";
import { labelsOf } from "@/lib/authoring/calibration/cases";
import { MISSED_SAFEGUARD_COST } from "@/lib/authoring/calibration/outcomes";
import { counted } from "@/lib/domain/display";
import { withName, withThreshold } from "@/lib/domain/edits";
import type { Workspace } from "@/lib/domain/snapshot";
import { type BenchProps, requestFor, workbenchApi } from "../draft-queries";
import { type CaseSources, casesFrom, exampleCases } from "./case-sources";
import { CasesForm } from "./cases-form";
import { ReportView } from "./report-view";

interface CalibrateDialogProps extends BenchProps {
  workspace: Workspace;
  /** Held by the caller, so that closing the dialog loses no typed case. */
  sources: CaseSources;
  onSources: (change: Partial<CaseSources>) => void;
  onClose: () => void;
}

export function CalibrateDialog(props: CalibrateDialogProps): ReactElement {
  const { draft, service, workspace, sources, onSources, onClose } = props;
  const names = { behavior: withName(draft.content).name, service: service.content.name };
  const examples = exampleCases(props, workspace);
  const cases = casesFrom(sources, examples, draft.content);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  const fitting = useMutation({
    mutationFn: () => {
      running.current = new AbortController();
      const { param, json } = requestFor(props);
      const init = { signal: running.current.signal };
      return call(workbenchApi.calibration.$post({ param, json: { ...json, cases } }, { init }));
    },
  });

  const saveService = useSaveItem("services");
  const applying = useMutation({
    async mutationFn({
      service: fitted,
      behavior,
      embedding_model,
      held_out,
    }: CalibrationReport): Promise<void> {
      const note = `Calibrated on ${counted(held_out.after.cases, "case")}`;
      if (fitted.changes.length > 0) {
        const content = { ...service.content, matching: fitted.matching };
        const saved = await saveService.mutateAsync({
          id: service.id,
          content,
          base_version: fitted.version,
          note,
        });
        toast(`Saved ${names.service} as version ${saved.version}`);
      }
      onClose();
      if (!behavior.own) return;
      draft.update(withThreshold(draft.content, behavior.after, embedding_model));
      await draft.save(note);
    },
  });

  function backToCases(): void {
    fitting.reset();
    applying.reset();
  }

  const report = fitting.data;
  const error = fitting.error ?? applying.error;
  const footer = report ? (
    <>
      {report.behavior.own && draft.dirty && (
        <p className="mr-auto text-muted text-xs">Your other edits to {names.behavior} are saved with it.</p>
      )}
      <Button onClick={backToCases}>Back to the cases</Button>
      <Allowed to="author">
        <Button
          variant={report.held_out.after.cost < report.held_out.before.cost ? "primary" : "secondary"}
          disabled={!report.behavior.own && report.service.changes.length === 0}
          busy={applying.isPending}
          onClick={() => applying.mutate(report)}
        >
          Apply and save
        </Button>
      </Allowed>
    </>
  ) : (
    <>
      <div className="mr-auto w-64 text-muted">
        {fitting.isPending ? (
          <JobProgress job={`calibration:${draft.saved.id}`} />
        ) : (
          counted(labelsOf(cases).length, "case")
        )}
      </div>
      <Button variant="primary" busy={fitting.isPending} onClick={() => fitting.mutate()}>
        Fit thresholds
      </Button>
    </>
  );

  return (
    <Dialog
      shape="wide"
      title={`Calibrate ${names.behavior} on ${names.service}`}
      description={`Finds the thresholds at which the local selector makes the fewest mistakes on your cases. A missed safeguard counts as ${MISSED_SAFEGUARD_COST} mistakes.`}
      footer={footer}
      onClose={onClose}
    >
      {error && (
        <Notice tone="danger" className="mb-3">
          {error.message}
        </Notice>
      )}
      {report ? (
        <>
          <ReportView report={report} names={names} />
          <WeakeningNotice
            className="mt-3"
            before={service.content}
            after={{ ...service.content, matching: report.service.matching }}
          />
          {report.behavior.own && (
            <WeakeningNotice
              className="mt-3"
              before={draft.base.content}
              after={{
                ...draft.content,
                ...withThreshold(draft.content, report.behavior.after, report.embedding_model),
              }}
            />
          )}
        </>
      ) : (
        <fieldset disabled={fitting.isPending}>
          <CasesForm
            name={names.behavior}
            examples={examples.length}
            sources={sources}
            onChange={(change) => {
              fitting.reset();
              onSources(change);
            }}
          />
        </fieldset>
      )}
    </Dialog>
  );
}
