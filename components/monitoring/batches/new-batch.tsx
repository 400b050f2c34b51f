import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { useModelStatus } from "@/components/data/status";
import { useWorkspace } from "@/components/data/workspace";
import { WhereTextGoes } from "@/components/playground/where-text-goes";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { type Option, Select } from "@/components/ui/select";
import type { BatchRequest } from "@/lib/domain/batch";
import { counted } from "@/lib/domain/display";
import { inUse } from "@/lib/domain/snapshot";
import { readConversations } from "@/lib/formats/read-conversations";
import type { BatchRun } from "@/lib/monitoring/insights/batches";

type Upload = Pick<BatchRequest, "file" | "conversations">;

const AGAINST: Option<BatchRequest["against"]>[] = [
  { value: "drafts", label: "Live plus drafts" },
  { value: "live", label: "Live" },
  { value: "both", label: "Both, to compare" },
];

const FORMS =
  "A transcript, JSON Lines, or a CSV with a “text” column. Add a “behavior” column to say what should fire.";

function describe({ conversations }: Upload): string {
  const turns = conversations.flatMap((one) => one.turns).filter(({ role }) => role === "user");
  return `${counted(turns.length, "user message")} in ${counted(conversations.length, "conversation")}.`;
}

export function NewBatch({ onClose }: { onClose: () => void }): ReactElement {
  const router = useRouter();
  const services = inUse(useWorkspace().data?.services ?? []);
  const [chosen, setService] = useState<string>();
  const [against, setAgainst] = useState<BatchRequest["against"]>("drafts");
  const [use_chat_model, setUseChatModel] = useState(false);
  const service_id = chosen ?? services[0]?.id;
  const read = useMutation<Upload, Error, File>({
    mutationFn: async (file) => ({
      file: file.name,
      conversations: readConversations(new Uint8Array(await file.arrayBuffer()), file.name),
    }),
  });
  const start = useMutation<BatchRun, Error, BatchRequest>({
    mutationFn: (json) => call(api.batches.$post({ json })),
    onSuccess: ({ number }) => router.push(`/batches/${number}`),
  });
  const request = read.data && service_id ? { ...read.data, service_id, against, use_chat_model } : undefined;
  const problem = read.error ?? start.error;
  const status = useModelStatus().data;

  function pick(file: File | undefined): void {
    start.reset();
    if (file) read.mutate(file);
    else read.reset();
  }

  return (
    <Dialog
      title="New batch run"
      description="See what your behaviors would do on many messages. It is a simulation: no reply is written, and no real user is affected."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={!request}
            busy={start.isPending || start.isSuccess}
            onClick={() => request && start.mutate(request)}
          >
            Run
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        <Field label="Messages or transcripts" hint={read.data ? describe(read.data) : FORMS}>
          {(control) => (
            <input
              {...control}
              type="file"
              className="text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-surface file:px-3 file:font-medium file:text-ink"
              onChange={({ target }) => pick(target.files?.[0])}
            />
          )}
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Service" error={service_id ? undefined : "Create a service first."}>
            {(control) => (
              <Select
                {...control}
                value={service_id ?? ""}
                options={services.map(({ id, content }) => ({ value: id, label: content.name }))}
                onChange={setService}
              />
            )}
          </Field>
          <Field label="Run against">
            {(control) => <Select {...control} value={against} options={AGAINST} onChange={setAgainst} />}
          </Field>
        </div>
        {status?.chat_model && (
          <Checkbox checked={use_chat_model} onChange={setUseChatModel}>
            Select with the chat model
            <span className="block text-faint text-xs">
              Up to one call for each message, if the settings or the release have it select. Otherwise the
              local selector decides.
            </span>
          </Checkbox>
        )}
        <WhereTextGoes keptWith="run" chatModel={use_chat_model ? status?.chat_model : null} />
        {problem && (
          <Notice tone="danger" className="whitespace-pre-wrap">
            {problem.message}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
