"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Link2, Printer, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/accounts/allowed";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { api, call } from "@/components/data/api";
import { saveFile } from "@/components/data/save-file";
import { INSIGHTS_KEY } from "@/components/monitoring/insights/insights-data";
import { LinkField } from "@/components/playground/link-field";
import { POLL_MS, RUNS_HREF } from "@/components/playground/to-scenario/scenario-data";
import { RunProgress, RunResults } from "@/components/quality/scenarios/run-status";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { BatchRun } from "@/lib/monitoring/insights/batches";
import { BatchReport } from "./batch-report";

const batch = api.batches[":number"];
/** Excel reads a CSV as UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = "\uFEFF";

function onError({ message }: Error): void {
  toast.error(message);
}

function Actions({ number }: { number: number }): ReactElement {
  const router = useRouter();
  const [dialog, setDialog] = useState<"share" | "delete">();
  const close = (): void => setDialog(undefined);
  const param = { number };
  const download = useMutation({
    mutationFn: () => call(batch.csv.$get({ param })),
    onSuccess: ({ csv }) =>
      saveFile(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }), `batch-run-${number}.csv`),
    onError,
  });
  const remove = useMutation({
    mutationFn: () => call(batch.$delete({ param })),
    onSuccess: () => router.push(RUNS_HREF),
    onError,
  });
  return (
    <div className="flex items-center gap-2 print:hidden">
      <Button variant="ghost" icon={Link2} onClick={() => setDialog("share")}>
        Share
      </Button>
      <Button variant="ghost" icon={Printer} onClick={() => window.print()}>
        Print
      </Button>
      <Allowed to="author">
        <Button variant="ghost" icon={Trash2} onClick={() => setDialog("delete")}>
          Delete
        </Button>
      </Allowed>
      <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        Export CSV
      </Button>
      {dialog === "share" && (
        <Dialog
          title={`Share run ${number}`}
          description="Its report keeps the versions that it ran on, whatever is edited later."
          onClose={close}
        >
          <LinkField label="Link to the report" href={window.location.href} />
        </Dialog>
      )}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete run ${number}?`}
          description="Its report, the uploaded messages and their copies in the playground are deleted for good. Backups are not."
          action="Delete"
          onConfirm={() => remove.mutate()}
          onClose={close}
        />
      )}
    </div>
  );
}

export function BatchPage({ number }: { number: number }): ReactElement {
  const query = useQuery<BatchRun>({
    queryKey: [INSIGHTS_KEY, "batch", number],
    queryFn: () => call(batch.$get({ param: { number } })),
    refetchInterval: ({ state }) => (state.data?.progress ? POLL_MS : false),
  });
  const cancel = useMutation({ mutationFn: () => call(batch.cancel.$post({ param: { number } })), onError });
  const run = query.data;
  return (
    <>
      <PageHeader
        parent={{ label: "Runs", href: RUNS_HREF }}
        title={`Run ${number}${run ? `: ${run.file}` : ""}`}
        explain={["Draft", "Release", "Local selector", "Override"]}
        detail={<Badge tone="warning">Simulated</Badge>}
      >
        {run && !run.progress && <Actions number={number} />}
      </PageHeader>
      <QueryState query={query}>
        {(loaded) =>
          loaded.progress ? (
            <RunProgress unit="turn" progress={loaded.progress} cancel={cancel} />
          ) : (
            <RunResults unit="turn" run={loaded}>
              <BatchReport number={number} />
            </RunResults>
          )
        }
      </QueryState>
    </>
  );
}
