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
import { INSIGHTS_KEY } from "@/components/insights/insights-data";
import { counted } from "@/components/trace/wording";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { ProgressBar } from "@/components/ui/progress-bar";
import { QueryState } from "@/components/ui/query-state";
import type { BatchRun } from "@/lib/insights/batches";
import { BatchReport } from "./batch-report";
import { POLL_MS } from "./wording";

const batch = api.batches[":number"];
/** Excel reads a CSV as UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = "\uFEFF";

function onError({ message }: Error): void {
  toast.error(message);
}

function Progress({ number, done, total }: { number: number; done: number; total: number }): ReactElement {
  const cancel = useMutation({ mutationFn: () => call(batch.cancel.$post({ param: { number } })), onError });
  return (
    <div className="m-auto flex w-80 flex-col items-center gap-3 text-center">
      <p className="font-medium tabular-nums">
        {done === 0 ? "Getting ready" : `${done} of ${counted(total, "turn")}`}
      </p>
      <ProgressBar label="Turns run" done={done} total={total} />
      <p className="text-muted text-xs">You can leave this page. The run goes on.</p>
      <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </div>
  );
}

function Actions({ number }: { number: number }): ReactElement {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const param = { number };
  const copy = useMutation({
    mutationFn: () => navigator.clipboard.writeText(window.location.href),
    onSuccess: () => toast.success("Link copied."),
    onError: () => toast.error("This browser did not allow copying. Copy the page's address instead."),
  });
  const download = useMutation({
    mutationFn: () => call(batch.csv.$get({ param })),
    onSuccess: ({ csv }) =>
      saveFile(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }), `batch-run-${number}.csv`),
    onError,
  });
  const remove = useMutation({
    mutationFn: () => call(batch.$delete({ param })),
    onSuccess: () => router.push("/batches"),
    onError,
  });
  return (
    <div className="flex items-center gap-2 print:hidden">
      <IconButton label="Copy link" icon={Link2} onClick={() => copy.mutate()} />
      <IconButton label="Print" icon={Printer} onClick={() => window.print()} />
      <Allowed to="author">
        <IconButton label="Delete run" icon={Trash2} onClick={() => setAsking(true)} />
      </Allowed>
      <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        Export CSV
      </Button>
      {asking && (
        <ConfirmDialog
          title={`Delete run ${number}?`}
          description="Its report and the uploaded messages are deleted for good."
          action="Delete"
          onConfirm={() => remove.mutate()}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

function Results({ run: { number, state, error } }: { run: BatchRun }): ReactElement {
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto print:block print:overflow-visible">
      <div className="flex flex-col gap-2 px-5 pt-3 empty:hidden">
        {state === "cancelled" && (
          <Notice>This run was cancelled. It shows only the turns that it reached.</Notice>
        )}
        {state === "broken" && (
          <Notice tone="danger" title="This run stopped early">
            {error}
          </Notice>
        )}
      </div>
      <BatchReport number={number} />
    </div>
  );
}

export function BatchPage({ number }: { number: number }): ReactElement {
  const query = useQuery<BatchRun>({
    queryKey: [INSIGHTS_KEY, "batch", number],
    queryFn: () => call(batch.$get({ param: { number } })),
    refetchInterval: ({ state }) => (state.data?.progress ? POLL_MS : false),
  });
  const run = query.data;
  return (
    <>
      <PageHeader
        parent={{ label: "Batch runs", href: "/batches" }}
        title={`Run ${number}${run ? `: ${run.file}` : ""}`}
        detail={<Badge tone="warning">Simulated</Badge>}
      >
        {run && !run.progress && <Actions number={number} />}
      </PageHeader>
      <QueryState query={query}>
        {(loaded) =>
          loaded.progress ? <Progress number={number} {...loaded.progress} /> : <Results run={loaded} />
        }
      </QueryState>
    </>
  );
}
