"use client";

import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { AboutSection } from "@/components/drafts/items/about-section";
import { ArchiveSection } from "@/components/drafts/items/archive-section";
import { ItemForm } from "@/components/drafts/items/item-form";
import { ItemLoader } from "@/components/drafts/items/item-loader";
import { useDraft } from "@/components/drafts/use-draft";
import { PromptSections } from "@/components/trace/prompt/prompt-sections";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { type Persona, personaSchema, type UserModel } from "@/lib/domain/persona";
import { serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { composePrompt } from "@/lib/engine/light";
import { ExtraFields } from "./extra-fields";
import { KnownFields } from "./known-fields";
import { Memories } from "./memories";

const BLANK: Persona = { ...personaSchema.parse({ name: "Untitled" }), name: "" };
const EMPTY_SERVICE = serviceSchema.parse({ name: "Empty" });

function InThePrompt({ userModel }: { userModel: UserModel }): ReactElement {
  const sections = composePrompt({ service: EMPTY_SERVICE, applied: [], userModel });
  return (
    <Section
      title="In the prompt"
      description="The agent and the selector's model see this, with only the memories that a turn recalls. Triggers never do."
    >
      {sections.length === 0 ? (
        <p className="rounded-lg border border-dashed p-6 text-center text-muted">
          Fill in a field to see what the agent is told.
        </p>
      ) : (
        <PromptSections sections={sections} mode={null} />
      )}
    </Section>
  );
}

function PersonaForm({ persona }: { persona: Item<Persona> }): ReactElement {
  const draft = useDraft("personas", persona);
  const userModel = draft.content.user_model;
  const onChange = (user_model: UserModel): void => draft.update({ user_model });
  return (
    <ItemForm
      draft={draft}
      parent={{ label: "Personas", href: "/personas" }}
      newTitle="New persona"
      previewLabel="Preview"
      preview={<InThePrompt userModel={userModel} />}
    >
      <AboutSection draft={draft} />
      <KnownFields userModel={userModel} onChange={onChange} />
      <Memories userModel={userModel} onChange={onChange} />
      <ExtraFields userModel={userModel} onChange={onChange} />
      <ArchiveSection draft={draft} />
    </ItemForm>
  );
}

/** Without an id, it starts a new persona. */
export function PersonaEditor({ id }: { id?: string }): ReactElement {
  return (
    <QueryState query={useWorkspace()}>
      {({ personas }) => (
        <ItemLoader noun="persona" items={personas} id={id} blank={BLANK}>
          {(persona) => <PersonaForm key={persona.id} persona={persona} />}
        </ItemLoader>
      )}
    </QueryState>
  );
}
