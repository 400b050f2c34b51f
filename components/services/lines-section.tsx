import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import type { SectionProps } from "./section-props";
import { TextLines } from "./text-lines";

interface LinesSectionProps extends SectionProps {
  field: "operational_guidelines" | "sample_messages";
  title: string;
  description: string;
}

/** A section that is one list of plain lines. */
export function LinesSection({ draft, field, title, description }: LinesSectionProps): ReactElement {
  return (
    <Section title={title} description={description}>
      <TextLines
        label={title}
        lines={draft.content[field]}
        errorAt={(position) => draft.errorAt(`${field}[${position}]`)}
        onChange={(lines) => draft.update({ [field]: lines })}
      />
    </Section>
  );
}
