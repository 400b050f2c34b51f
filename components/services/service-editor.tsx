"use client";

import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { useDraft } from "@/components/drafts/use-draft";
import { AboutSection } from "@/components/items/about-section";
import { ArchiveSection } from "@/components/items/archive-section";
import { ItemForm } from "@/components/items/item-form";
import { ItemLoader } from "@/components/items/item-loader";
import { QueryState } from "@/components/ui/query-state";
import { type Service, serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { BasePrompt } from "./base-prompt";
import { BehaviorCount, countRunning } from "./behavior-count";
import { GraphSection } from "./graph-section";
import { GuidelinesSection } from "./guidelines-section";
import { IdentitySection } from "./identity-section";
import { LinesSection } from "./lines-section";
import { MatchingSection } from "./matching-section";
import { ToolsSection } from "./tools-section";

const BLANK: Service = { ...serviceSchema.parse({ name: "Untitled" }), name: "" };

function ServiceForm({ service, running }: { service: Item<Service>; running: number }): ReactElement {
  const draft = useDraft("services", service);
  const count = service.version > 0 && <BehaviorCount count={running} serviceId={service.id} />;
  return (
    <ItemForm
      draft={draft}
      listTitle="Services"
      newTitle="New service"
      previewLabel="Preview"
      preview={<BasePrompt service={draft.content} actions={count} />}
    >
      <AboutSection draft={draft} />
      <IdentitySection draft={draft} />
      <GraphSection draft={draft} />
      <LinesSection
        draft={draft}
        field="operational_guidelines"
        title="Operational guidelines"
        description="House rules, such as language and format. No behavior displaces them."
      />
      <GuidelinesSection draft={draft} />
      <ToolsSection draft={draft} />
      <LinesSection
        draft={draft}
        field="sample_messages"
        title="Sample messages"
        description="Offered in the empty playground, for people to try. Up to 20."
      />
      <MatchingSection draft={draft} />
      <ArchiveSection
        draft={draft}
        warning={
          running > 0
            ? `Active behaviors on this service: ${running}. They stay in the library, and keep running on their other services.`
            : undefined
        }
      />
    </ItemForm>
  );
}

/** Without an id, it starts a new service. */
export function ServiceEditor({ id }: { id?: string }): ReactElement {
  return (
    <QueryState query={useWorkspace()}>
      {({ services, behaviors }) => (
        <ItemLoader noun="service" items={services} id={id} blank={BLANK}>
          {(service) => (
            <ServiceForm key={service.id} service={service} running={countRunning(behaviors, service.id)} />
          )}
        </ItemLoader>
      )}
    </QueryState>
  );
}
