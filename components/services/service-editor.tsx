"use client";

import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { ItemForm } from "@/components/drafts/items/item-form";
import { ItemLoader } from "@/components/drafts/items/item-loader";
import { useDraft } from "@/components/drafts/use-draft";
import { PromptSections } from "@/components/trace/prompt/prompt-sections";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import { type Behavior, runsOn } from "@/lib/domain/behavior";
import { type Service, serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { composePrompt, estimateTokens, joinPrompt } from "@/lib/engine/light";
import { BehaviorCount } from "./behavior-count";
import { GraphPreview } from "./graph/graph-preview";
import { SERVICE_TABS } from "./service-tabs";

function BasePrompt({ service, actions }: { service: Service; actions: ReactNode }): ReactElement {
  const sections = composePrompt({ service, applied: [], userModel: {}, state: service.graph.states[0] });
  return (
    <Section title="Base prompt" description="At the start, when no behavior applies." actions={actions}>
      {sections.length === 0 ? (
        <p className="rounded-lg border border-dashed p-6 text-center text-muted">
          Write the agent's identity, and its prompt takes shape here.
        </p>
      ) : (
        <>
          <PromptSections sections={sections} mode={null} />
          <p className="text-faint text-xs">
            About {estimateTokens(joinPrompt(sections)).toLocaleString("en")} tokens
          </p>
        </>
      )}
    </Section>
  );
}

const BLANK: Service = { ...serviceSchema.parse({ name: "Untitled" }), name: "" };

interface ServiceFormProps {
  service: Item<Service>;
  behaviors: readonly Item<Behavior>[];
}

function ServiceForm({ service, behaviors }: ServiceFormProps): ReactElement {
  const draft = useDraft("services", service);
  const props = { draft, behaviors };
  const [asked, showTab] = useQueryValue("tab");
  const tab = SERVICE_TABS.find(({ value }) => value === asked) ?? SERVICE_TABS[0];
  const count = service.version > 0 && <BehaviorCount count={behaviors.length} serviceId={service.id} />;
  const tabs = SERVICE_TABS.map(({ value, label, fields, Form }) => ({
    value,
    label: (
      <>
        {label}
        {fields.some(draft.errorAt) && <span className="font-normal text-danger text-xs">has a problem</span>}
      </>
    ),
    content: <Form {...props} />,
  }));
  return (
    <ItemForm
      draft={draft}
      parent={{ label: "Services", href: "/services" }}
      newTitle="New service"
      previewLabel="Preview"
      preview={
        tab.value === "graph" ? (
          <GraphPreview {...props} />
        ) : (
          <BasePrompt service={draft.content} actions={count} />
        )
      }
    >
      <Tabs
        label="Parts of the service"
        value={tab.value}
        onChange={showTab}
        tabs={tabs}
        className="absolute inset-0"
        listClassName="px-5 *:flex-wrap *:gap-y-0"
        panelClassName="relative overflow-y-auto pb-12 -outline-offset-2"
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
            <ServiceForm
              key={service.id}
              service={service}
              behaviors={behaviors.filter(({ content }) => runsOn(content, service.id))}
            />
          )}
        </ItemLoader>
      )}
    </QueryState>
  );
}
