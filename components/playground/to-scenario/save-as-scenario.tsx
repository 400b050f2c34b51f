import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { errorAt, problemsOf } from "@/components/data/problems";
import { newId, useSaveItem, useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { NO_TICKS, RealWords } from "@/components/ui/real-words";
import { TextField } from "@/components/ui/text-field";
import type { Conversation, Turn } from "@/db/conversation-store";
import { isSafeguard } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import { countExpectations } from "@/lib/domain/scenario";
import type { Workspace } from "@/lib/domain/snapshot";
import { expectationsFrom, scenarioFrom } from "@/lib/quality/scenarios/from-conversation";
import { ownersOf } from "@/lib/quality/scenarios/owners";
import { choicesFor } from "./choices";
import { ExpectationFields } from "./expectation-fields";
import { withoutFields, wordsIn } from "./real-scenario";
import { scenarioHref } from "./scenario-data";
import { SafetyCheckbox } from "./setup-sections";

const WORDS_IN_NAME = 12;

function suggestName({ text }: Turn): string {
  const words = text.split(/\s+/);
  return words.slice(0, WORDS_IN_NAME).join(" ") + (words.length > WORDS_IN_NAME ? "…" : "");
}

interface Source {
  conversation: Conversation;
  turn: Turn;
}

function SaveDialog({
  conversation,
  turn,
  workspace,
  onClose,
}: Source & { workspace: Workspace; onClose: () => void }): ReactElement {
  const router = useRouter();
  const saving = useSaveItem("scenarios");
  const [id] = useState(newId);
  const isReal = conversation.decision_id !== null;
  const [ticks, setTicks] = useState(NO_TICKS);
  const [name, setName] = useState(isReal ? "" : suggestName(turn));
  const [description, setDescription] = useState("");
  const [expect, setExpect] = useState(() => expectationsFrom(turn));
  const [markedSafety, setMarkedSafety] = useState<boolean>();
  const owners = listed(ownersOf([{ expect }], workspace));
  const named = [...expect.selected, ...expect.not_selected];
  const is_safety =
    markedSafety ?? workspace.behaviors.some((one) => named.includes(one.id) && isSafeguard(one.content));
  const nameError = errorAt(problemsOf(saving.error), "name");
  const whole = scenarioFrom(conversation, turn, expect);

  function save(): void {
    const content = {
      ...(isReal && !ticks.fields ? withoutFields(whole) : whole),
      name,
      description,
      is_safety,
    };
    function onSuccess(): void {
      toast(owners ? `Saved as a scenario, under ${owners}` : "Saved as a scenario", {
        action: { label: "Open", onClick: () => router.push(scenarioHref(id)) },
      });
      onClose();
    }
    saving.mutate({ id, content, base_version: 0, note: "Saved from the playground" }, { onSuccess });
  }

  const footer = (
    <Button
      variant="primary"
      busy={saving.isPending}
      disabled={!name.trim() || countExpectations(expect) === 0 || (isReal && !ticks.messages)}
      onClick={save}
    >
      Save scenario
    </Button>
  );
  return (
    <Dialog
      title="Save as scenario"
      description={`Keeps ${turn.number === 1 ? "this turn" : `turns 1 to ${turn.number}`} as a test. Its text stays in the scenario's history, even if you delete the conversation.`}
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <TextField
          label="Name"
          placeholder="What this checks"
          value={name}
          error={nameError}
          onChange={setName}
        />
        {isReal && <RealWords into="scenario" {...wordsIn(whole)} ticks={ticks} onChange={setTicks} />}
        <h3 className="font-semibold text-xs">What should happen on turn {turn.number}</h3>
        <ExpectationFields
          choices={choicesFor(workspace, conversation.service_id)}
          expect={expect}
          suggested={turn.mark === "wrong" ? ["selected"] : []}
          onChange={setExpect}
        />
        <TextField
          multiline
          label="Note for the owner"
          hint={
            owners
              ? `Tests lists it under ${owners}.`
              : "Tests lists it under the owners of the behaviors that it names."
          }
          value={description}
          onChange={setDescription}
        />
        <SafetyCheckbox checked={is_safety} onChange={setMarkedSafety} />
        {saving.error && !nameError && <Notice tone="danger">{saving.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

/** The button on a playground turn, and its dialog. */
export function SaveAsScenario({
  conversation,
  turn,
  ...button
}: Source & { disabled: boolean; className: string }): ReactElement {
  const workspace = useWorkspace().data;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} size="sm" variant="ghost" onClick={() => setOpen(true)}>
        Save as scenario
      </Button>
      {open && workspace && (
        <SaveDialog
          conversation={conversation}
          turn={turn}
          workspace={workspace}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
