import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";
import type { SectionProps } from "./section-props";

export function IdentitySection({ draft }: SectionProps): ReactElement {
  return (
    <Section title="The agent" description="In every prompt, whichever behavior applies.">
      <TextField
        label="Identity"
        hint="Who the agent is, in a sentence or two that start with “You are”."
        multiline
        value={draft.content.identity}
        error={draft.errorAt("identity")}
        onChange={(identity) => draft.update({ identity })}
      />
      <TextField
        label="Background"
        hint="What it should know about your organization and its users."
        multiline
        value={draft.content.background}
        error={draft.errorAt("background")}
        onChange={(background) => draft.update({ background })}
      />
    </Section>
  );
}
