import { Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useModelStatus } from "@/components/data/status";
import { useWorkspace } from "@/components/data/workspace";
import { useStartRun } from "@/components/playground/to-scenario/scenario-data";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { ChoiceField } from "@/components/ui/choice-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { counted } from "@/lib/domain/display";
import { type Suite, suiteSchema } from "@/lib/domain/scenario-run";
import type { Workspace } from "@/lib/domain/snapshot";
import { servicesInUse } from "@/lib/domain/snapshot";
import { gatherCases } from "@/lib/quality/scenarios/cases";

const SCOPES = optionsOf({ all: "All cases", safety: "The safety suite" });
const SCOPE_HINTS = {
  all: "Every scenario, and every behavior's examples and counter-examples.",
  safety: "Safety scenarios, and the examples and counter-examples of safeguards.",
};

function RunDialog({ workspace, onClose }: { workspace: Workspace; onClose: () => void }): ReactElement {
  const [suite, setSuite] = useState(() => suiteSchema.parse({}));
  const update = (patch: Partial<Suite>): void => setSuite({ ...suite, ...patch });
  const chatModel = useModelStatus().data?.chat_model;
  const start = useStartRun();
  const count = gatherCases(
    { ...workspace, snapshot: workspace },
    suite.service_id ? [suite.service_id] : undefined,
  ).filter(({ scenario }) => suite.scope === "all" || scenario.is_safety).length;
  const footer = (
    <Button variant="primary" busy={start.isPending || start.isSuccess} onClick={() => start.mutate(suite)}>
      Run {counted(count, "case")}
    </Button>
  );
  return (
    <Dialog
      title="Run a suite"
      description="It runs on the latest saved versions."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <Field label="Cases" hint={SCOPE_HINTS[suite.scope]}>
          {(control) => (
            <Select
              {...control}
              options={SCOPES}
              value={suite.scope}
              onChange={(scope) => update({ scope })}
            />
          )}
        </Field>
        <ChoiceField
          label="Service"
          none="Every service"
          options={servicesInUse(workspace).map(({ id, content }) => ({ value: id, label: content.name }))}
          value={suite.service_id}
          onChange={(service_id) => update({ service_id })}
        />
        {chatModel ? (
          <Checkbox checked={suite.use_chat_model} onChange={(use_chat_model) => update({ use_chat_model })}>
            Use {chatModel}
            <span className="block text-faint text-xs">
              It may be called for every turn. Without it, the local selector decides and reply checks are
              skipped.
            </span>
          </Checkbox>
        ) : (
          <p className="text-muted text-xs">
            No chat model is connected, so the local selector decides and checks of a model's reply are
            skipped.
          </p>
        )}
      </div>
    </Dialog>
  );
}

export function RunButton(): ReactElement {
  const workspace = useWorkspace().data;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Play} disabled={!workspace} onClick={() => setOpen(true)}>
        Run a suite
      </Button>
      {open && workspace && <RunDialog workspace={workspace} onClose={() => setOpen(false)} />}
    </>
  );
}
