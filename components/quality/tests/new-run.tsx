import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { useModelStatus } from "@/components/data/status";
import { useStartRun } from "@/components/playground/to-scenario/scenario-data";
import { WhereTextGoes } from "@/components/playground/where-text-goes";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FileField } from "@/components/ui/file-field";
import { Notice } from "@/components/ui/notice";
import { optionsOf } from "@/components/ui/options";
import { type Option, Select } from "@/components/ui/select";
import type { BatchRequest } from "@/lib/domain/batch";
import { counted } from "@/lib/domain/display";
import { servicesInUse, type Workspace } from "@/lib/domain/snapshot";
import { readConversations } from "@/lib/formats/read-conversations";
import type { BatchRun } from "@/lib/monitoring/insights/batches";
import { gatherCases } from "@/lib/quality/scenarios/cases";

type Upload = Pick<BatchRequest, "file" | "conversations">;

const SUBJECTS = optionsOf({
  all: "Scenarios and examples",
  safety: "The safety suite",
  file: "A file of messages",
});
const HINTS = {
  all: "Every check of every scenario, and each behavior's examples and counter-examples.",
  safety: "Safety scenarios, and the examples and counter-examples of safeguards.",
  file: "Shows which behaviors apply, which never do, and what nothing covers. No reply is written.",
};
const AGAINST = optionsOf({ drafts: "Live plus drafts", live: "Live", both: "Both, to compare" });
const FORMS =
  "A transcript, JSON Lines, or a CSV with a “text” column. An “expected” column says what should apply.";

interface ChoiceProps<Value extends string> {
  label: string;
  hint?: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

function Choice<Value extends string>({ label, hint, ...select }: ChoiceProps<Value>): ReactElement {
  return <Field {...{ label, hint }}>{(control) => <Select {...control} {...select} />}</Field>;
}

export function NewRun({ workspace, onClose }: { workspace: Workspace; onClose: () => void }): ReactElement {
  const [router, chatModel] = [useRouter(), useModelStatus().data?.chat_model];
  const [subject, setSubject] = useState<keyof typeof HINTS>("all");
  const [chosen, setService] = useState("");
  const [against, setAgainst] = useState<BatchRequest["against"]>("drafts");
  const [ticked, setTicked] = useState<boolean>();
  const read = useMutation<Upload, Error, File>({
    mutationFn: async (file) => ({
      file: file.name,
      conversations: readConversations(new Uint8Array(await file.arrayBuffer()), file.name),
    }),
  });
  const runSuite = useStartRun();
  const runFile = useMutation<BatchRun, Error, BatchRequest>({
    mutationFn: (json) => call(api.batches.$post({ json })),
    onSuccess: ({ number }) => router.push(`/batches/${number}`),
  });

  const isFile = subject === "file";
  const services = servicesInUse(workspace).map(({ id, content }) => ({ value: id, label: content.name }));
  const service_id = chosen || (isFile ? (services[0]?.value ?? "") : "");
  // A file may hold real users' words, so it goes to the chat model only on request.
  const use_chat_model = ticked ?? !isFile;
  const count = isFile
    ? (read.data?.conversations ?? []).flatMap(({ turns }) => turns).filter(({ role }) => role === "user")
        .length
    : gatherCases({ ...workspace, snapshot: workspace }, service_id ? [service_id] : undefined).filter(
        ({ scenario }) => subject === "all" || scenario.is_safety,
      ).length;
  const problem = isFile && (read.error ?? runFile.error);

  function choose(next: typeof subject): void {
    setSubject(next);
    setTicked(undefined);
    read.reset();
  }

  function pick(file: File | undefined): void {
    runFile.reset();
    if (file) read.mutate(file);
    else read.reset();
  }

  function start(): void {
    if (!isFile) runSuite.mutate({ scope: subject, service_id: service_id || null, use_chat_model });
    else if (read.data) runFile.mutate({ ...read.data, service_id, against, use_chat_model });
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={services.length === 0 || (isFile && !read.data)}
        busy={[runSuite, runFile].some(({ isPending, isSuccess }) => isPending || isSuccess)}
        onClick={start}
      >
        Run {counted(count, isFile ? "message" : "case")}
      </Button>
    </>
  );
  return (
    <Dialog
      title="New run"
      description="No real user is affected. The report is kept."
      {...{ footer, onClose }}
    >
      <div className="flex flex-col gap-3">
        <Choice
          label="What to run"
          hint={HINTS[subject]}
          options={SUBJECTS}
          value={subject}
          onChange={choose}
        />
        {isFile && <FileField label="Messages or transcripts" hint={FORMS} onPick={pick} />}
        <div className="grid grid-cols-2 gap-3">
          <Choice
            label="Service"
            hint={services.length === 0 ? "Create a service first." : undefined}
            options={isFile ? services : [{ value: "", label: "Every service" }, ...services]}
            value={service_id}
            onChange={setService}
          />
          {isFile && <Choice label="Run against" options={AGAINST} value={against} onChange={setAgainst} />}
        </div>
        {chatModel ? (
          <Checkbox checked={use_chat_model} onChange={setTicked}>
            Use {chatModel}
            <span className="block text-faint text-xs">
              It may be called for every message. Without it, the local selector decides and no reply is
              checked.
            </span>
          </Checkbox>
        ) : (
          <p className="text-muted text-xs">
            No chat model is connected, so the local selector decides and no reply is checked.
          </p>
        )}
        {isFile && <WhereTextGoes keptWith="run" chatModel={use_chat_model ? chatModel : null} />}
        {problem && (
          <Notice tone="danger" className="whitespace-pre-wrap">
            {problem.message}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
