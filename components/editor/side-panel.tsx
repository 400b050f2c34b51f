import { Bot } from "lucide-react";
import { type ReactElement, useState } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { type Option, Select } from "@/components/ui/select";
import type { Item } from "@/lib/domain/snapshot";
import { appliedServices, type EditorProps, inUse } from "./editor-props";
import { PromptPreview } from "./prompt-preview";
import { TryMessage } from "./try-message";

function optionFor({ id, content }: Item<{ name: string }>): Option<string> {
  return { value: id, label: content.name };
}

export function SidePanel({ draft, workspace }: EditorProps): ReactElement {
  const [serviceId, setServiceId] = useState("");
  const [personaId, setPersonaId] = useState("");
  const services = inUse(workspace.services);
  const personas = inUse(workspace.personas);
  const persona = personas.find(({ id }) => id === personaId);
  const service =
    services.find(({ id }) => id === serviceId) ?? appliedServices({ draft, workspace })[0] ?? services[0];

  return (
    <aside aria-label="Preview" className="relative flex min-h-0 flex-col overflow-y-auto border-l bg-canvas">
      {service ? (
        <>
          <header className="flex items-center gap-2 px-4 pt-3 pb-2">
            <h2 className="shrink-0 font-semibold">Prompt for</h2>
            <Select
              aria-label="Preview service"
              value={service.id}
              options={services.map(optionFor)}
              onChange={setServiceId}
            />
            <Select
              aria-label="Preview persona"
              className="ml-auto max-w-44"
              value={personaId}
              options={[{ value: "", label: "No persona" }, ...personas.map(optionFor)]}
              onChange={setPersonaId}
            />
          </header>
          <PromptPreview
            draft={draft}
            service={service.content}
            userModel={persona?.content.user_model ?? {}}
          />
          <TryMessage draft={draft} service={service} />
        </>
      ) : (
        <EmptyState
          icon={Bot}
          title="No service yet"
          description="A behavior changes a service's prompt. Create a service to see that prompt here and to try messages."
        >
          <ButtonLink href="/services/new">New service</ButtonLink>
        </EmptyState>
      )}
    </aside>
  );
}
