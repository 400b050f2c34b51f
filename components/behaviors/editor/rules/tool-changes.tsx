import type { ReactElement } from "react";
import { appliedServices, type EditorProps, toggled } from "@/components/behaviors/editor-props";
import { Select } from "@/components/ui/select";

const CHANGES = [
  { value: "none", label: "No change" },
  { value: "add", label: "Add" },
  { value: "remove", label: "Remove" },
] as const;
type Change = (typeof CHANGES)[number]["value"];

export function ToolChanges(props: EditorProps): ReactElement {
  const { content, update } = props.draft;
  const { add_tools, remove_tools } = content.action;
  const tools = appliedServices(props).flatMap((service) => service.content.tools);
  const names = new Set([...tools.map(({ name }) => name), ...add_tools, ...remove_tools]);

  function change(name: string, chosen: Change): void {
    const added = toggled(add_tools, name, chosen === "add");
    const removed = toggled(remove_tools, name, chosen === "remove");
    update({ action: { ...content.action, add_tools: added, remove_tools: removed } });
  }

  function describe(name: string): string {
    const tool = tools.find((other) => other.name === name);
    if (!tool) return "None of this behavior's services has this tool.";
    const lock = tool.locked ? " Locked, so no behavior can remove it." : "";
    return `${tool.description} ${tool.offered_by_default ? "Normally on." : "Normally off."}${lock}`;
  }

  return (
    <>
      {names.size === 0 && (
        <p className="text-faint">This behavior's services have no tools. Add them on a service's page.</p>
      )}
      {Array.from(names, (name) => (
        <div key={name} className="grid grid-cols-[1fr_7.5rem] items-center gap-3">
          <p className="wrap-anywhere text-xs">
            <span className="block font-mono">{name}</span>
            <span className="text-faint">{describe(name)}</span>
          </p>
          <Select
            aria-label={name}
            options={CHANGES}
            value={remove_tools.includes(name) ? "remove" : add_tools.includes(name) ? "add" : "none"}
            onChange={(chosen) => change(name, chosen)}
          />
        </div>
      ))}
    </>
  );
}
