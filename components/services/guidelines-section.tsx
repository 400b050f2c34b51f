import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { GUIDELINE_LISTS, GUIDELINE_TITLES, type GuidelineList } from "@/lib/domain/service";
import { LineList } from "./line-list";
import { Part } from "./part";
import type { SectionProps } from "./section-props";

const PURPOSES: Record<GuidelineList, string> = {
  action: "What the agent does, and how.",
  boundary: "What it must not do.",
  navigation: "How it steers within a topic.",
  decision: "How it chooses what comes next.",
};

export function GuidelinesSection({ draft }: SectionProps): ReactElement {
  const { guidelines } = draft.content;
  return (
    <Section
      title="Base guidelines"
      explain={["Base guidelines", "Override", "Locked line"]}
      description="How the agent normally works. An override can displace any line that is not locked."
    >
      {GUIDELINE_LISTS.map((list) => (
        <Part key={list} title={GUIDELINE_TITLES[list]} hint={PURPOSES[list]}>
          <LineList
            lockable
            label={GUIDELINE_TITLES[list]}
            lines={guidelines[list]}
            errorAt={(position) => draft.errorAt(`guidelines.${list}[${position}]`)}
            onChange={(lines) => draft.update({ guidelines: { ...guidelines, [list]: lines } })}
          />
        </Part>
      ))}
    </Section>
  );
}
