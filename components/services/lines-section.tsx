import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { LineList } from "./line-list";
import type { SectionProps } from "./section-props";

interface LinesSectionProps extends SectionProps {
  field: "operational_guidelines" | "sample_messages";
  title: string;
  description: string;
}

/** A section that is one list of plain lines. */
export function LinesSection({ draft, field, title, description }: LinesSectionProps): ReactElement {
  return (
    <Section title={title} description={description}>
      <LineList
        label={title}
        lines={draft.content[field].map((text) => ({ text, locked: false }))}
        errorAt={(position) => draft.errorAt(`${field}[${position}]`)}
        onChange={(lines) => draft.update({ [field]: lines.map(({ text }) => text) })}
      />
    </Section>
  );
}
