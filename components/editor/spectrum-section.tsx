import type { ReactElement } from "react";
import { FieldFindings } from "@/components/findings/field-findings";
import { Section } from "@/components/ui/page";
import { movedTo } from "@/lib/authoring/edits";
import { isOverride } from "@/lib/domain/behavior";
import type { EditorProps } from "./editor-props";
import { OverrideFields } from "./override-fields";
import { OverrideLosses } from "./override-losses";
import { SpectrumSlider } from "./spectrum-slider";

export function SpectrumSection(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  const override = isOverride(content);
  return (
    <Section
      title="Override spectrum"
      explain={["Override", "Merge", "Base guidelines", "Protected"]}
      description="How far the instruction displaces the base guidelines."
    >
      <SpectrumSlider stop={content.stop} onChange={(stop) => update(movedTo(content, stop))} />
      <div aria-live="polite" className="empty:hidden">
        {override && <OverrideLosses {...props} />}
      </div>
      {(override || errorAt("justification")) && <OverrideFields {...props} />}
      <FieldFindings {...props} fields={["stop", "justification"]} />
    </Section>
  );
}
