import type { ReactElement } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { isCriticalOverride } from "@/lib/domain/behavior";
import { GUIDELINE_LISTS, GUIDELINE_TITLES, type GuidelineList } from "@/lib/domain/service";
import { type EditorProps, toggled } from "./editor-props";
import { TextField } from "./text-field";

export function OverrideFields({ draft }: EditorProps): ReactElement {
  const { content, update, errorAt } = draft;

  function keep(list: GuidelineList, kept: boolean): void {
    const chosen = toggled(content.keep, list, kept);
    update({ keep: GUIDELINE_LISTS.filter((other) => chosen.includes(other)) });
  }

  return (
    <>
      {content.stop === 2 && (
        <fieldset className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1">
          <legend className="mb-1 font-medium text-xs">Guidelines to keep</legend>
          {GUIDELINE_LISTS.map((list) => (
            <Checkbox key={list} checked={content.keep.includes(list)} onChange={(kept) => keep(list, kept)}>
              {GUIDELINE_TITLES[list]}
            </Checkbox>
          ))}
        </fieldset>
      )}
      <TextField
        multiline
        label="Why must the base guidelines give way?"
        placeholder="What would go wrong if this were a merge?"
        value={content.justification}
        error={errorAt("justification")}
        onChange={(justification) => update({ justification })}
      />
      <div className="grid grid-cols-[1fr_6rem] gap-3">
        <TextField
          multiline
          label="Exit condition"
          placeholder="What shows that it is over?"
          className="min-h-8"
          value={content.exit.condition}
          error={errorAt("exit")}
          onChange={(condition) => update({ exit: { ...content.exit, condition } })}
        />
        <Field label="Turn limit" error={errorAt("turn_limit")}>
          {(control) => (
            <Input
              {...control}
              type="number"
              min={1}
              placeholder="None"
              value={content.turn_limit ?? ""}
              onChange={({ target }) => update({ turn_limit: target.value ? target.valueAsNumber : null })}
            />
          )}
        </Field>
      </div>
      <p className="text-muted text-xs">
        {isCriticalOverride(content)
          ? "This is a critical override: once it fires, it holds on every turn until it is ended."
          : "This override fades as the topic moves on. With critical priority, it would hold until it is ended."}
      </p>
    </>
  );
}
