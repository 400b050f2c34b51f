import { type ReactElement, type ReactNode, useId } from "react";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChipList } from "@/components/ui/chip-list";
import { ChoiceChips } from "@/components/ui/choice-chips";
import { Input } from "@/components/ui/input";
import { nameOptions, optionsOf } from "@/components/ui/options";
import { type Option, Select } from "@/components/ui/select";
import {
  COMPARISON_NAMES,
  COMPARISONS,
  type Comparison,
  type Condition,
  type Subject,
  testsMemories,
} from "@/lib/domain/conditions";

/** What is remembered is a field of the user model, and has a place of its own only here. */
const SUBJECT_OPTIONS = optionsOf<Subject | "memories">({
  state: "The state",
  intent: "The intent",
  emotion: "The emotion tier",
  turn: "The turn number",
  variable: "The variable",
  user: "The user's",
  memories: "What is remembered",
  applied: "What applied earlier",
});

const MEMBERSHIP: Partial<Record<Comparison, string>> = { one_of: "includes", none_of: "does not include" };

const FITTING: Record<Subject, readonly Comparison[]> = {
  state: ["one_of", "none_of"],
  intent: ["one_of", "none_of", "known"],
  emotion: ["one_of", "none_of", "at_least", "at_most", "known"],
  turn: ["one_of", "none_of", "at_least", "at_most"],
  variable: COMPARISONS,
  user: COMPARISONS,
  applied: ["one_of", "none_of"],
};

function isBound(comparison: Comparison): boolean {
  return comparison === "at_least" || comparison === "at_most";
}

interface ConditionRowProps {
  rule: Condition;
  /** The values that the services define for this subject. */
  names: readonly string[];
  behaviors: readonly Option<string>[];
  userFields: readonly string[];
  onChange: (change: Partial<Condition>) => void;
}

function Values({ rule: { on, is, values }, names, behaviors, onChange }: ConditionRowProps): ReactNode {
  if (is === "known") return null;
  const options = nameOptions(names, values);
  if (isBound(is)) {
    const bound = { "aria-label": "Value", value: values[0] ?? "" };
    const set = (value: string): void => onChange({ values: value ? [value] : [] });
    return names.length > 0 ? (
      <Select {...bound} options={[{ value: "", label: "Choose…" }, ...options]} onChange={set} />
    ) : (
      <Input {...bound} className="w-24" onChange={({ target }) => set(target.value)} />
    );
  }
  const list = { label: "Values", values, onChange: (chosen: string[]) => onChange({ values: chosen }) };
  return (
    <div className="w-full">
      {on === "applied" ? (
        <ChoiceChips {...list} label="Any of these" prompt="Add a behavior" options={behaviors} />
      ) : names.length > 0 && is !== "contains" ? (
        <CheckboxGroup {...list} hideLabel options={options} />
      ) : (
        <ChipList {...list} placeholder="Type a value and press Enter" />
      )}
    </div>
  );
}

export function ConditionRow(props: ConditionRowProps): ReactElement {
  const { rule, userFields, onChange } = props;
  const fieldsId = useId();
  const comparisons = [...new Set([...FITTING[rule.on], rule.is])];
  const isMemory = testsMemories(rule);
  const names = isMemory || rule.on === "applied" ? { ...COMPARISON_NAMES, ...MEMBERSHIP } : COMPARISON_NAMES;

  function compare(is: Comparison): void {
    const kept = is === "known" ? 0 : isBound(is) ? 1 : rule.values.length;
    onChange({ is, values: rule.values.slice(0, kept) });
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        aria-label="What to test"
        options={SUBJECT_OPTIONS}
        value={isMemory ? "memories" : rule.on}
        onChange={(on) =>
          onChange({
            ...(on === "memories" ? { on: "user", field: on } : { on, field: "" }),
            is: "one_of",
            values: [],
          })
        }
      />
      {(rule.on === "user" || rule.on === "variable") && !isMemory && (
        <Input
          aria-label={rule.on === "user" ? "Fact about the user" : "Variable name"}
          placeholder={rule.on === "user" ? "field" : "its name"}
          list={rule.on === "user" ? fieldsId : undefined}
          spellCheck={false}
          className="w-28"
          value={rule.field}
          onChange={({ target }) => onChange({ field: target.value })}
        />
      )}
      <datalist id={fieldsId}>
        {userFields.map((field) => (
          <option key={field} value={field} />
        ))}
      </datalist>
      <Select
        aria-label="Comparison"
        options={comparisons.map((value) => ({ value, label: names[value] }))}
        value={rule.is}
        onChange={compare}
      />
      <Values {...props} />
    </div>
  );
}
