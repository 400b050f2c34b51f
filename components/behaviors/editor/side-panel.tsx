import dynamic from "next/dynamic";
import { type ReactElement, useState } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { DraftTestsLine } from "@/components/behaviors/fixes/draft-tests-line";
import { NO_SOURCES } from "@/components/behaviors/workbench/calibrate/case-sources";
import { ExamplesPanel } from "@/components/behaviors/workbench/examples-panel";
import { TriggersPanel } from "@/components/behaviors/workbench/triggers-panel";
import { NoServices } from "@/components/services/no-services";
import { ServiceSelect } from "@/components/services/service-select";
import { type Option, Select } from "@/components/ui/select";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Service } from "@/lib/domain/service";
import { type Item, inUse } from "@/lib/domain/snapshot";
import { PromptPreview } from "./prompt-preview";
import { TryMessage } from "./try-message";

const CalibrateDialog = dynamic(
  async () => (await import("@/components/behaviors/workbench/calibrate/calibrate-dialog")).CalibrateDialog,
  { ssr: false, loading: () => null },
);

function optionFor({ id, content }: Item<{ name: string }>): Option<string> {
  return { value: id, label: content.name };
}

interface SidePanelProps extends EditorProps {
  /** The one that the draft is previewed and scored on. */
  service: Item<Service> | undefined;
  onService: (id: string) => void;
}

function Panels({
  draft,
  workspace,
  service,
  onService,
}: SidePanelProps & { service: Item<Service> }): ReactElement {
  const [panel, setPanel] = useQueryValue("panel");
  const [personaId, setPersonaId] = useState("");
  const [sources, setSources] = useState(NO_SOURCES);
  const personas = inUse(workspace.personas);
  const persona = personas.find(({ id }) => id === personaId);
  const bench = { draft, service };

  const prompt = (
    <>
      <header className="flex items-center justify-between gap-2 px-4 py-1.5">
        <h2 className="truncate font-semibold">Prompt for {service.content.name}</h2>
        {personas.length > 0 && (
          <Select
            aria-label="Preview persona"
            className="max-w-44"
            value={personaId}
            options={[{ value: "", label: "No persona" }, ...personas.map(optionFor)]}
            onChange={setPersonaId}
          />
        )}
      </header>
      <PromptPreview draft={draft} service={service.content} userModel={persona?.content.user_model ?? {}} />
      <TryMessage {...bench} />
      <DraftTestsLine {...bench} />
    </>
  );
  const examples = <ExamplesPanel {...bench} onCalibrate={() => setPanel("calibrate")} />;
  const tabs = [
    { value: "prompt", label: "Prompt", content: prompt },
    { value: "examples", label: "Examples", content: examples },
    { value: "triggers", label: "Trigger review", content: <TriggersPanel {...bench} /> },
  ];
  const shown = panel === "calibrate" ? "examples" : panel;

  return (
    <>
      <Tabs
        label="Views of the draft"
        tabs={tabs}
        value={tabs.find(({ value }) => value === shown)?.value ?? "prompt"}
        onChange={(value) => setPanel(value === "prompt" ? null : value)}
        className="flex-1"
        listClassName="items-end px-4 pt-1"
        panelClassName="flex flex-col -outline-offset-2"
        actions={
          <ServiceSelect
            label="Preview service"
            className="mb-1 max-w-44"
            services={inUse(workspace.services)}
            value={service.id}
            onChange={onService}
          />
        }
      />
      {panel === "calibrate" && (
        <CalibrateDialog
          {...{ ...bench, workspace, sources }}
          onSources={(change) => setSources((earlier) => ({ ...earlier, ...change }))}
          onClose={() => setPanel("examples")}
        />
      )}
    </>
  );
}

export function SidePanel({ service, ...props }: SidePanelProps): ReactElement {
  return (
    <aside aria-label="Preview" className="relative flex min-h-0 flex-col overflow-y-auto border-l bg-canvas">
      {service ? (
        <Panels {...props} service={service} />
      ) : (
        <NoServices description="A behavior changes a service's prompt. With a service, you see that prompt here and can try messages." />
      )}
    </aside>
  );
}
