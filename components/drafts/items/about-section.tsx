import type { ReactElement } from "react";
import type { Draft } from "@/components/drafts/use-draft";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";

type Named = { name: string; description: string };

export function AboutSection({
  draft,
}: {
  draft: Pick<Draft<Named>, "content" | "update" | "errorAt">;
}): ReactElement {
  return (
    <Section title="About" description="For your team. The agent does not see these.">
      <TextField
        label="Name"
        value={draft.content.name}
        error={draft.errorAt("name")}
        onChange={(name) => draft.update({ name })}
      />
      <TextField
        label="Description"
        multiline
        value={draft.content.description}
        error={draft.errorAt("description")}
        onChange={(description) => draft.update({ description })}
      />
    </Section>
  );
}
