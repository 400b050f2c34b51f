import type { ReactElement } from "react";
import { TextField } from "@/components/items/text-field";
import { Checkbox } from "@/components/ui/checkbox";
import { GUIDELINE_LISTS, GUIDELINE_TITLES, type GuidelineList } from "@/lib/domain/service";
import { type EditorProps, toggled } from "./editor-props";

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
    </>
  );
}
