import type { ReactElement } from "react";
import { withValueAt } from "@/components/drafts/field-changes";
import {
  CATEGORY_NAMES,
  CONDUCT_CHOICES,
  CONDUCT_LABELS,
  type ConductChoice,
  conductText,
  inheritedText,
} from "@/components/trace/wording/conduct-choices";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChipList } from "@/components/ui/chip-list";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { NumberField } from "@/components/ui/number-field";
import { nameOptions, optionsOf } from "@/components/ui/options";
import { TextField } from "@/components/ui/text-field";
import type { Conduct } from "@/lib/domain/conduct";
import { raisedChoice } from "./comparison";

const HINTS: Partial<Record<keyof Conduct, string>> = {
  clarification: "When a request is unclear.",
  permission: "Before it acts. “Confirm” withholds tools.",
  explanation: "How much reasoning it shows.",
  fallback: "“Escalate” calls a person if a tool or the reply fails.",
  posture: "The tone it takes.",
  min_confidence:
    "From 0 to 1. If the agent is given a fact that is less certain than this, it hands over to a person.",
  escalate_when: "When this comes true, a person is called.",
  uncertainty: "How it words what it is unsure of.",
  handoff_message: "What the user hears during a hand-off.",
};

interface ConductFieldsProps {
  conduct: Conduct;
  /** The defaults of each service that it falls back on. None for a service's own. */
  defaults: readonly Conduct[];
  targets: readonly string[];
  errorAt: (field: string) => string | undefined;
  onChange: (conduct: Conduct) => void;
}

export function ConductFields({
  conduct,
  defaults,
  targets,
  errorAt,
  onChange,
}: ConductFieldsProps): ReactElement {
  const about = (name: keyof Conduct): { label: string; hint?: string } => ({
    label: CONDUCT_LABELS[name],
    hint: HINTS[name],
  });
  const inherited = (name: keyof Conduct): string =>
    inheritedText(defaults.map((other) => conductText(other, name)));

  function raisedHint(name: ConductChoice): string | undefined {
    const raised = raisedChoice(conduct, defaults, name);
    return raised && `A sensitive category raises this to “${raised}”.`;
  }

  const choice = (name: ConductChoice): ReactElement => (
    <ChoiceField<string>
      label={CONDUCT_LABELS[name]}
      hint={raisedHint(name) ?? HINTS[name]}
      none={inherited(name)}
      options={Object.entries(CONDUCT_CHOICES[name]).map(([value, label]) => ({ value, label }))}
      value={conduct[name]}
      onChange={(value) => onChange({ ...conduct, [name]: value })}
    />
  );

  const sentence = (name: "uncertainty" | "escalate_when" | "handoff_message"): ReactElement => (
    <TextField
      {...about(name)}
      multiline
      className="min-h-8"
      placeholder={inherited(name)}
      value={conduct[name]}
      error={errorAt(`conduct.${name}`)}
      onChange={(value) => onChange({ ...conduct, [name]: value })}
    />
  );

  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        {choice("clarification")}
        {choice("permission")}
        {choice("explanation")}
        {choice("fallback")}
        {choice("posture")}
        <NumberField
          {...about("min_confidence")}
          placeholder={inherited("min_confidence")}
          min={0}
          max={1}
          step={0.05}
          value={conduct.min_confidence}
          onChange={(min_confidence) => onChange({ ...conduct, min_confidence })}
        />
      </div>
      {sentence("uncertainty")}
      <div className="grid grid-cols-2 gap-3">
        {sentence("escalate_when")}
        <ChoiceField
          {...about("escalation_target")}
          none={inherited("escalation_target")}
          options={nameOptions(targets, [conduct.escalation_target])}
          value={conduct.escalation_target || null}
          onChange={(target) => onChange({ ...conduct, escalation_target: target ?? "" })}
        />
      </div>
      {(conduct.escalate_when !== "" || conduct.escalate_examples) && (
        <Field
          label={CONDUCT_LABELS.escalate_examples}
          hint="Without a chat model, only messages like these call a person. Give one for each way of saying it."
          error={errorAt("conduct.escalate_examples")}
        >
          {(control) => (
            <ChipList
              {...control}
              folds
              label={CONDUCT_LABELS.escalate_examples}
              placeholder="Type what a user might say and press Enter"
              values={conduct.escalate_examples ?? []}
              onChange={(examples) =>
                onChange(
                  withValueAt(conduct, ["escalate_examples"], examples.length > 0 ? examples : undefined),
                )
              }
            />
          )}
        </Field>
      )}
      {sentence("handoff_message")}
      <CheckboxGroup
        label={CONDUCT_LABELS.sensitive_categories}
        hint={
          defaults.some((other) => other.sensitive_categories.length > 0)
            ? inherited("sensitive_categories")
            : undefined
        }
        options={optionsOf(CATEGORY_NAMES)}
        values={conduct.sensitive_categories}
        onChange={(sensitive_categories) => onChange({ ...conduct, sensitive_categories })}
      />
    </>
  );
}
