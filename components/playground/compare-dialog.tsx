import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { type Option, Select } from "@/components/ui/select";
import type { Conversation } from "@/db/conversation-store";
import { type RunsOn, runsOnSchema } from "@/lib/domain/runs-on";
import type { Workspace } from "@/lib/domain/snapshot";
import type { Plan } from "@/lib/playground/start-conversation";
import { useStartConversation } from "./conversation-data";
import { comparisonHref } from "./location";
import { rerunPlan } from "./plans";
import { useRunsOnOptions } from "./runs-on";
import { personaOptions } from "./setup-pickers";
import { useReplyChoice } from "./use-reply-choice";

/** Something that the two sides can differ in. */
interface Subject extends Option<string> {
  choices: Option<string>[];
  suggested: [string, string];
  vary: (choice: string) => Partial<Plan>;
}

function personaSubject({ persona_id }: Conversation, workspace: Workspace): Subject {
  const choices = personaOptions(workspace, persona_id);
  const left = persona_id ?? choices[1]?.value ?? "";
  const right = choices.find(({ value }) => value !== "" && value !== left)?.value ?? "";
  return {
    value: "",
    label: "Two personas",
    choices,
    suggested: [left, right],
    vary: (id) => ({ persona_id: id || null }),
  };
}

function versionSubjects({ service_id }: Conversation, { behaviors }: Workspace): Subject[] {
  return behaviors
    .filter(({ version, content }) => version > 1 && content.applied_to_services.includes(service_id))
    .map(({ id, version: latest, content }) => ({
      value: id,
      label: `Two versions of ${content.name}`,
      choices: Array.from({ length: latest }, (_, age) => ({
        value: `${latest - age}`,
        label: `Version ${latest - age}${age === 0 ? " (latest)" : ""}`,
      })),
      suggested: [`${latest - 1}`, `${latest}`],
      vary: (version) => ({ pinned: { behavior_id: id, version: Number(version) } }),
    }));
}

function contentSubject({ runs_on }: Conversation, choices: Option<RunsOn>[]): Subject {
  return {
    value: "/runs-on",
    label: "Live, drafts, a change or a release",
    choices,
    suggested: ["live", runs_on === "live" ? "drafts" : runs_on],
    vary: (choice) => ({ runs_on: runsOnSchema.parse(choice) }),
  };
}

interface CompareDialogProps {
  conversation: Conversation;
  workspace: Workspace;
  onClose: () => void;
}

export function CompareDialog({ conversation, workspace, onClose }: CompareDialogProps): ReactElement {
  const router = useRouter();
  const personas = personaSubject(conversation, workspace);
  const contents = useRunsOnOptions(conversation.runs_on);
  const subjects = [
    personas,
    ...(contents.some(({ value }) => value === "live") ? [contentSubject(conversation, contents)] : []),
    ...versionSubjects(conversation, workspace),
  ];
  const [subject, setSubject] = useState(personas);
  const [[left, right], setSides] = useState(subject.suggested);
  const { replies, control } = useReplyChoice("keep");
  const start = useStartConversation();
  const comparing = useMutation({
    mutationFn: async () => {
      const plan = { ...rerunPlan(conversation, replies), runs_on: conversation.runs_on };
      const side = async (choice: string): Promise<string> =>
        (await start.mutateAsync({ ...plan, ...subject.vary(choice) })).id;
      router.push(comparisonHref(await side(left), await side(right)));
    },
  });

  function choose(value: string): void {
    const chosen = subjects.find((option) => option.value === value) ?? personas;
    setSubject(chosen);
    setSides(chosen.suggested);
  }

  const footer = (
    <Button
      variant="primary"
      busy={comparing.isPending || comparing.isSuccess}
      disabled={left === right}
      onClick={() => comparing.mutate()}
    >
      Run both
    </Button>
  );
  return (
    <Dialog
      title="Compare"
      description="This conversation's messages are played twice, side by side."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <Field label="Between" hint="A behavior is listed once it has a second version.">
          {(field) => <Select {...field} value={subject.value} options={subjects} onChange={choose} />}
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Left">
            {(field) => (
              <Select
                {...field}
                value={left}
                options={subject.choices}
                onChange={(value) => setSides([value, right])}
              />
            )}
          </Field>
          <Field label="Right" error={left === right ? "Pick two that differ." : undefined}>
            {(field) => (
              <Select
                {...field}
                value={right}
                options={subject.choices}
                onChange={(value) => setSides([left, value])}
              />
            )}
          </Field>
        </div>
        {control}
        {comparing.error && <Notice tone="danger">{comparing.error.message}</Notice>}
      </div>
    </Dialog>
  );
}
