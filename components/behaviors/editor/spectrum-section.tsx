import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { isOverride } from "@/lib/domain/behavior";
import { movedTo } from "@/lib/domain/edits";
import { MainSection } from "./main-section";
import { describeLosses, OverrideFields } from "./override-fields";
import { SpectrumSlider } from "./spectrum-slider";

export function SpectrumSection(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  const override = isOverride(content);
  return (
    <MainSection title="Strength" description="What it does to the agent's base guidelines.">
      <SpectrumSlider
        stop={content.stop}
        losses={override ? describeLosses(props) : ""}
        onChange={(stop) => update(movedTo(content, stop))}
      />
      {(override || errorAt("justification")) && <OverrideFields {...props} />}
      <FieldNotes {...props} fields={["stop", "justification"]} />
    </MainSection>
  );
}
