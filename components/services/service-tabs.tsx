import type { ReactElement } from "react";
import { AboutSection } from "@/components/drafts/items/about-section";
import { ArchiveSection } from "@/components/drafts/items/archive-section";
import { Section } from "@/components/ui/page";
import type { Service } from "@/lib/domain/service";
import { BudgetSection } from "./budget-section";
import { DefaultConductSection, TargetsSection, TurnPolicySection } from "./conduct-sections";
import { GraphSection, StatesSection } from "./graph/states-section";
import { GuidelinesSection } from "./guidelines-section";
import { IdentitySection } from "./identity-section";
import { LabelsSection } from "./labels-section";
import { LiveSection } from "./live-section";
import { MatchingSection } from "./matching-section";
import { RequiredSafeguardsSection, ReviewSection } from "./review-sections";
import type { SectionProps, TabProps } from "./section-props";
import { TextLines } from "./text-lines";
import { ToolsSection } from "./tools-section";

interface LinesSectionProps extends SectionProps {
  field: "operational_guidelines" | "sample_messages";
  title: string;
  description: string;
}

/** A section that is one list of plain lines. */
function LinesSection({ draft, field, title, description }: LinesSectionProps): ReactElement {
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

export interface ServiceTab {
  /** Its name in the URL. */
  value: string;
  label: string;
  /** A problem in one of these marks the tab. */
  fields: readonly (keyof Service)[];
  Form: (props: TabProps) => ReactElement;
}

export const SERVICE_TABS: readonly [ServiceTab, ...ServiceTab[]] = [
  {
    value: "prompt",
    label: "Prompt",
    fields: ["name", "description", "identity", "background", "guidelines", "operational_guidelines"],
    Form: ({ draft }) => (
      <>
        <AboutSection draft={draft} />
        <IdentitySection draft={draft} />
        <GuidelinesSection draft={draft} />
        <LinesSection
          draft={draft}
          field="operational_guidelines"
          title="Operational guidelines"
          description="House rules, such as language and format. No behavior displaces them."
        />
      </>
    ),
  },
  {
    value: "conduct",
    label: "Conduct",
    fields: ["conduct", "escalation_targets", "turn_policy"],
    Form: (props) => (
      <>
        <DefaultConductSection {...props} />
        <TargetsSection {...props} />
        <TurnPolicySection {...props} />
      </>
    ),
  },
  { value: "tools", label: "Tools", fields: ["tools"], Form: ToolsSection },
  {
    value: "graph",
    label: "States and signals",
    fields: ["graph", "intents", "emotion_tiers"],
    Form: (props) => (
      <>
        <StatesSection {...props} />
        <GraphSection {...props} />
        <LabelsSection {...props} list="intents" />
        <LabelsSection {...props} list="emotion_tiers" />
      </>
    ),
  },
  {
    value: "settings",
    label: "Settings",
    fields: ["live", "review", "required_safeguards", "sample_messages", "matching", "token_budget"],
    Form: (props) => (
      <>
        <LiveSection {...props} />
        <ReviewSection {...props} />
        <RequiredSafeguardsSection {...props} />
        <LinesSection
          draft={props.draft}
          field="sample_messages"
          title="Sample messages"
          description="Offered in the empty playground, for people to try. Up to 20."
        />
        <MatchingSection {...props} />
        <BudgetSection {...props} />
        <ArchiveSection
          draft={props.draft}
          warning="Once that is published, it answers no live traffic. Its behaviors keep running on their other services, and you can restore it later."
        />
      </>
    ),
  },
];
