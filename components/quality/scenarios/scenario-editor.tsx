"use client";

import { useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { testsHref } from "@/components/behaviors/fixes/tests-data";
import { useWorkspace } from "@/components/data/workspace";
import { AboutSection } from "@/components/drafts/items/about-section";
import { ArchiveSection } from "@/components/drafts/items/archive-section";
import { ItemForm } from "@/components/drafts/items/item-form";
import { ItemLoader } from "@/components/drafts/items/item-loader";
import { useDraft } from "@/components/drafts/use-draft";
import { choicesFor } from "@/components/playground/to-scenario/choices";
import { SuiteSection, WhoSection } from "@/components/playground/to-scenario/setup-sections";
import { QueryState } from "@/components/ui/query-state";
import { isSafeguard } from "@/lib/domain/behavior";
import { type Scenario, scenarioSchema } from "@/lib/domain/scenario";
import { type Item, servicesInUse, type Workspace } from "@/lib/domain/snapshot";
import { SCENARIO_SET } from "@/lib/domain/test-set";
import { TrialPanel } from "./trial-panel";
import { BLANK_TURN, TurnsSection } from "./turns-section";

const SAFETY_WARNING = "This is a safety case. Once it is archived, the safety suite no longer checks it.";

/** `?service=` and `?behavior=` begin a case that expects that behavior. */
function blankScenario(workspace: Workspace, query: URLSearchParams): Scenario {
  const services = servicesInUse(workspace);
  const service = services.find(({ id }) => id === query.get("service")) ?? services[0];
  const behavior = workspace.behaviors.find(({ id }) => id === query.get("behavior"));
  return {
    ...scenarioSchema.parse({ name: "Untitled", service: service?.id }),
    name: behavior ? `${behavior.content.name} on ${service?.content.name}` : "",
    turns: [{ ...BLANK_TURN, expect: { ...BLANK_TURN.expect, selected: behavior ? [behavior.id] : [] } }],
    is_safety: behavior !== undefined && isSafeguard(behavior.content),
  };
}

function ScenarioForm({ item, workspace }: { item: Item<Scenario>; workspace: Workspace }): ReactElement {
  const draft = useDraft("scenarios", item);
  return (
    <ItemForm
      draft={draft}
      parent={{ label: "Tests", href: testsHref(draft.content.service, { set: SCENARIO_SET }) }}
      newTitle="New scenario"
      previewLabel="Trial run"
      preview={<TrialPanel scenario={draft.content} />}
    >
      <AboutSection draft={draft} />
      <WhoSection draft={draft} workspace={workspace} />
      <TurnsSection draft={draft} choices={choicesFor(workspace, draft.content.service)} />
      <SuiteSection draft={draft} />
      <ArchiveSection draft={draft} warning={draft.saved.content.is_safety ? SAFETY_WARNING : undefined} />
    </ItemForm>
  );
}

/** Without an id, it starts a new scenario. */
export function ScenarioEditor({ id }: { id?: string }): ReactElement {
  const query = useSearchParams();
  return (
    <QueryState query={useWorkspace()}>
      {(workspace) => (
        <ItemLoader
          noun="scenario"
          items={workspace.scenarios}
          id={id}
          blank={blankScenario(workspace, query)}
        >
          {(item) => <ScenarioForm key={item.id} item={item} workspace={workspace} />}
        </ItemLoader>
      )}
    </QueryState>
  );
}
