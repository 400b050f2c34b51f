import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Input, Textarea } from "@/components/ui/input";
import { Section } from "@/components/ui/page";
import type { Tool } from "@/lib/domain/tool";
import type { SectionProps } from "./section-props";

const NEW_TOOL: Tool = { name: "", description: "", offered_by_default: true };

export function ToolsSection({ draft }: SectionProps): ReactElement {
  const { tools } = draft.content;
  return (
    <Section
      title="Tools"
      description="What the agent can use. A tool that is not offered by default is there only while a behavior adds it."
      actions={
        <Button size="sm" icon={Plus} onClick={() => draft.update({ tools: [...tools, NEW_TOOL] })}>
          Add a tool
        </Button>
      }
    >
      {tools.map((tool, position) => {
        const edit = (change: Partial<Tool>): void =>
          draft.update({ tools: tools.with(position, { ...tool, ...change }) });
        const error = draft.errorAt(`tools[${position}]`);
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: a tool's name changes as it is typed, and rows hold no state
            key={position}
            aria-label={`Tool ${position + 1}`}
            className="flex min-w-0 flex-col gap-1.5 rounded-lg bg-canvas p-2"
          >
            <div className="flex items-center gap-3">
              <Input
                aria-label="Tool name"
                aria-invalid={draft.errorAt(`tools[${position}].name`) !== undefined}
                placeholder="tool_name"
                spellCheck={false}
                className="min-w-0 flex-1 font-mono text-xs"
                value={tool.name}
                onChange={({ target }) => edit({ name: target.value })}
              />
              <Checkbox
                checked={tool.offered_by_default}
                onChange={(offered) => edit({ offered_by_default: offered })}
              >
                Offered by default
              </Checkbox>
              <IconButton
                label="Remove the tool"
                icon={X}
                onClick={() => draft.update({ tools: tools.toSpliced(position, 1) })}
              />
            </div>
            <Textarea
              aria-label="What the tool does"
              placeholder="What it does"
              className="min-h-8"
              value={tool.description}
              onChange={({ target }) => edit({ description: target.value })}
            />
            {error && <p className="text-danger text-xs">{error}</p>}
          </fieldset>
        );
      })}
    </Section>
  );
}
