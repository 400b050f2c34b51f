import { type ReactElement, useState } from "react";
import type { Draft } from "@/components/drafts/use-draft";
import { itemOptions } from "@/components/playground/setup-pickers";
import { ExtraFields } from "@/components/services/personas/extra-fields";
import { KnownFields } from "@/components/services/personas/known-fields";
import { Memories } from "@/components/services/personas/memories";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { ChoiceField } from "@/components/ui/choice-field";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";
import type { UserModel } from "@/lib/domain/persona";
import type { Scenario } from "@/lib/domain/scenario";
import type { Workspace } from "@/lib/domain/snapshot";

export function WhoSection({
  draft,
  workspace,
}: {
  draft: Draft<Scenario>;
  workspace: Workspace;
}): ReactElement {
  const { service, persona, user_model } = draft.content;
  const [open, setOpen] = useState(false);
  const own = Object.keys(user_model);
  const fields = { userModel: user_model, onChange: (next: UserModel) => draft.update({ user_model: next }) };
  return (
    <>
      <Section
        title="Who talks"
        explain={["Service", "Persona"]}
        description={
          own.length > 0 && `Its own facts about the user go over the persona's: ${own.join(", ")}.`
        }
        actions={
          <Button size="sm" variant="ghost" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? "Hide the facts about its user" : "Edit the facts about its user"}
          </Button>
        }
      >
        <div className="grid grid-cols-2 gap-3">
          <ChoiceField
            label="Service"
            none="Choose one"
            options={itemOptions(workspace.services, service)}
            value={service || null}
            onChange={(id) => draft.update({ service: id ?? "" })}
          />
          <ChoiceField
            label="Persona"
            none="No persona"
            options={itemOptions(workspace.personas, persona)}
            value={persona}
            onChange={(id) => draft.update({ persona: id })}
          />
        </div>
      </Section>
      {open && (
        <>
          <KnownFields {...fields} />
          <Memories {...fields} />
          <ExtraFields {...fields} />
        </>
      )}
    </>
  );
}

export function SafetyCheckbox(props: {
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactElement {
  return (
    <Checkbox {...props}>
      Safety case
      <span className="block text-faint text-xs">
        Part of the service's safety suite. It must pass under every selector, and a skip is not a pass.
      </span>
    </Checkbox>
  );
}

export function SuiteSection({
  draft: { content, update, errorAt },
}: {
  draft: Draft<Scenario>;
}): ReactElement {
  return (
    <Section title="In the suite" explain={["Safety suite", "Safeguard", "Known gap"]}>
      <SafetyCheckbox checked={content.is_safety} onChange={(is_safety) => update({ is_safety })} />
      <TextField
        label="Known gap"
        hint="If it is accepted that this case fails, say why. It still runs, but fails no suite."
        value={content.known_gap}
        error={errorAt("known_gap")}
        onChange={(known_gap) => update({ known_gap })}
      />
    </Section>
  );
}
