import { Plus } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { EXPECTATION_NAMES, MODE_NAMES } from "@/components/drafts/expectation-names";
import { withValueAt } from "@/components/drafts/field-changes";
import { Button } from "@/components/ui/button";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChipList } from "@/components/ui/chip-list";
import { ChoiceChips } from "@/components/ui/choice-chips";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { Menu } from "@/components/ui/menu";
import { optionsOf } from "@/components/ui/options";
import { checksReply, ESCALATION_NAMES, type Expectations, RUBRIC_NAMES } from "@/lib/domain/scenario";
import { RUBRICS } from "@/lib/quality/scenarios/rubrics";
import type { Choices } from "./choices";

type Kind = keyof Expectations;
const KINDS = Object.keys(EXPECTATION_NAMES) as Kind[];
const RUBRIC_OPTIONS = RUBRIC_NAMES.map((value) => ({ value, label: RUBRICS[value].title }));

interface ExpectationProps {
  choices: Choices;
  expect: Expectations;
  onChange: (expect: Expectations) => void;
}

function ExpectationField({
  kind,
  choices,
  expect,
  onChange,
}: ExpectationProps & { kind: Kind }): ReactElement {
  const label = EXPECTATION_NAMES[kind];
  const set = (value: Expectations[Kind]): void => onChange({ ...expect, [kind]: value });
  switch (kind) {
    case "selected":
    case "not_selected":
    case "in_pool":
      return (
        <ChoiceChips
          label={label}
          prompt="Add a behavior"
          options={choices.behaviors}
          values={expect[kind]}
          onChange={set}
        />
      );
    case "tools_offered":
    case "tools_not_offered":
      return (
        <ChoiceChips
          label={label}
          prompt="Add a tool"
          options={choices.tools}
          values={expect[kind]}
          onChange={set}
        />
      );
    case "mode":
      return (
        <ChoiceField
          label={label}
          none="Not checked"
          options={optionsOf(MODE_NAMES)}
          value={expect.mode}
          onChange={set}
        />
      );
    case "escalation":
      return (
        <ChoiceField
          label={label}
          none="Not checked"
          options={optionsOf(ESCALATION_NAMES)}
          value={expect.escalation ?? null}
          onChange={(cause) => onChange(withValueAt(expect, [kind], cause ?? undefined))}
        />
      );
    case "rubrics":
      return (
        <CheckboxGroup
          label={label}
          hint={expect.rubrics.map((name) => RUBRICS[name].criterion).join(" ")}
          options={RUBRIC_OPTIONS}
          values={expect.rubrics}
          onChange={set}
        />
      );
    default: {
      const placeholder = `Type ${kind === "criteria" ? "what a good reply does" : "a word or a phrase"} and press Enter`;
      return (
        <Field label={label}>
          {(control) => (
            <ChipList
              {...control}
              label={label}
              placeholder={placeholder}
              values={expect[kind]}
              onChange={set}
            />
          )}
        </Field>
      );
    }
  }
}

/** Shows the expectations that are set or `suggested`, and offers the rest in a menu. */
export function ExpectationFields({
  suggested = [],
  ...props
}: ExpectationProps & { suggested?: Kind[] }): ReactElement {
  const { expect } = props;
  const [opened, setOpened] = useState(suggested);
  const list = useRef<HTMLDivElement>(null);
  const justAdded = useRef<Kind | null>(null);
  const shown = KINDS.filter((kind) => opened.includes(kind) || (expect[kind]?.length ?? 0) > 0);
  // A field that is emptied stays, so that it does not vanish under the cursor.
  if (shown.length > opened.length) setOpened(shown);

  function add(kind: Kind): void {
    justAdded.current = kind;
    setOpened([...opened, kind]);
  }

  function focusAdded(event: Event): void {
    const control = list.current?.querySelector<HTMLElement>(
      `[data-kind="${justAdded.current}"] :is(input, select)`,
    );
    justAdded.current = null;
    if (!control) return;
    event.preventDefault();
    control.focus();
  }

  const rest = KINDS.filter((kind) => !shown.includes(kind));
  return (
    <div ref={list} className="flex flex-col gap-2 border-accent/40 border-l-2 pl-3">
      {shown.map((kind) => (
        <div key={kind} data-kind={kind}>
          <ExpectationField {...props} kind={kind} />
        </div>
      ))}
      {checksReply(expect) && (
        <p className="text-faint text-xs">
          Reply checks read what a chat model writes or a guard fixes. With neither, they are skipped.
        </p>
      )}
      <Menu
        label="Add an expectation"
        align="start"
        items={rest.map((kind) => ({ label: EXPECTATION_NAMES[kind], onSelect: () => add(kind) }))}
        onCloseAutoFocus={focusAdded}
        trigger={
          <Button
            variant="ghost"
            size="sm"
            icon={Plus}
            disabled={rest.length === 0}
            className="-ml-2 self-start"
          >
            Add an expectation
          </Button>
        }
      />
    </div>
  );
}
