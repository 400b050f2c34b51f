import type { ReactElement } from "react";
import { ForceBadge } from "@/components/trace/prompt/force-badge";
import { CATEGORY_NAMES, REVERSIBILITY_NAMES } from "@/components/trace/wording/conduct-choices";
import { Checkbox } from "@/components/ui/checkbox";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { isDestructive, type Tool } from "@/lib/domain/tool";
import type { ToolConfirmation } from "@/lib/domain/trace";
import { NameField } from "./name-field";

const SWITCHES = [
  {
    name: "offered_by_default",
    label: "Offered by default",
    hint: "Otherwise a state or a behavior adds it.",
  },
  { name: "locked", label: "Locked", hint: "No behavior can remove it." },
  { name: "needs_confirmation", label: "Needs confirmation", hint: "The user has to say yes first." },
] as const;

const LASTS: Record<ToolConfirmation["lasts"], string> = {
  one_call: "before each use",
  conversation: "once a conversation",
};

interface ToolFieldsProps {
  tool: Tool;
  names: readonly string[];
  position: number;
  /** How long a yes lasts under the service's default conduct, if the tool needs one. */
  confirmation: ToolConfirmation["lasts"] | undefined;
  onChange: (change: Partial<Tool>) => void;
}

export function ToolFields({ tool, names, position, confirmation, onChange }: ToolFieldsProps): ReactElement {
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <NameField
          label="Tool name"
          className="font-mono text-xs"
          names={names}
          position={position}
          onChange={(name) => onChange({ name })}
        />
        <Field label="Its effect">
          {(control) => (
            <Select
              {...control}
              options={optionsOf(REVERSIBILITY_NAMES)}
              value={tool.reversibility}
              onChange={(reversibility) => onChange({ reversibility })}
            />
          )}
        </Field>
      </div>
      <TextField
        multiline
        label="What it does"
        className="min-h-8"
        value={tool.description}
        onChange={(description) => onChange({ description })}
      />
      <TextField
        multiline
        label="Sample result"
        hint="What the agent gets back in the playground, where no real tool runs."
        className="min-h-8"
        value={tool.sample_result}
        onChange={(sample_result) => onChange({ sample_result })}
      />
      <CheckboxGroup
        label="Sensitive categories"
        options={optionsOf(CATEGORY_NAMES)}
        values={tool.sensitive_categories}
        onChange={(sensitive_categories) => onChange({ sensitive_categories })}
      />
      <fieldset className="flex min-w-0 flex-col gap-1">
        <legend className="mb-1 font-medium text-xs">When the agent gets it</legend>
        {SWITCHES.map(({ name, label, hint }) => (
          <Checkbox key={name} checked={tool[name]} onChange={(checked) => onChange({ [name]: checked })}>
            {label} <span className="ml-1 text-faint text-xs">{hint}</span>
          </Checkbox>
        ))}
      </fieldset>
      {isDestructive(tool) && !tool.needs_confirmation ? (
        <Notice tone="warning">A destructive tool without “Needs confirmation” is a blocking finding.</Notice>
      ) : (
        confirmation && (
          <p className="flex items-start gap-2 text-muted text-xs leading-5">
            <span className="flex shrink-0">
              <ForceBadge force="enforced" />
            </span>
            Withheld until the user says yes, {LASTS[confirmation]}.
            {!tool.needs_confirmation &&
              ` ${tool.sensitive_categories.length > 0 ? "A sensitive tool always is." : "The default conduct asks for this."}`}
          </p>
        )
      )}
    </>
  );
}
