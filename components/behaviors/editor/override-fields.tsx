import type { ReactElement } from "react";
import { appliedServices, type EditorProps, toggled } from "@/components/behaviors/editor-props";
import { Checkbox } from "@/components/ui/checkbox";
import { TextField } from "@/components/ui/text-field";
import { counted } from "@/lib/domain/display";
import { GUIDELINE_LISTS, GUIDELINE_TITLES, type GuidelineList } from "@/lib/domain/service";
import { composePrompt } from "@/lib/engine/light";

/** How many guidelines each of its services loses. The live prompt strikes them out. */
export function describeLosses(props: EditorProps): string {
  const applied = [{ ...props.draft.saved, content: props.draft.content }];
  return appliedServices(props)
    .map(({ content: service }) => {
      const lines = composePrompt({ service, applied, userModel: {} })
        .filter(({ kind }) => GUIDELINE_LISTS.some((list) => list === kind))
        .flatMap((section) => section.lines);
      const lost = lines.filter(({ fate }) => fate === "displaced").length;
      return `${service.name} loses ${lost} of ${counted(lines.length, "guideline")}.`;
    })
    .join(" ");
}

export function OverrideFields({ draft }: EditorProps): ReactElement {
  const { content, update, errorAt } = draft;

  function keep(list: GuidelineList, kept: boolean): void {
    const chosen = toggled(content.keep, list, kept);
    update({ keep: GUIDELINE_LISTS.filter((other) => chosen.includes(other)) });
  }

  return (
    <>
      {content.stop === 2 && (
        <fieldset className="flex flex-wrap gap-x-3 text-xs/5">
          <legend className="float-left font-medium">Keep</legend>
          {GUIDELINE_LISTS.map((list) => (
            <Checkbox key={list} checked={content.keep.includes(list)} onChange={(kept) => keep(list, kept)}>
              {GUIDELINE_TITLES[list].replace(/ guidelines$/, "")}
            </Checkbox>
          ))}
        </fieldset>
      )}
      <TextField
        multiline
        label="Why must the base guidelines give way?"
        placeholder="What would go wrong if the agent kept them?"
        className="max-h-13 min-h-8"
        value={content.justification}
        error={errorAt("justification")}
        onChange={(justification) => update({ justification })}
      />
    </>
  );
}
