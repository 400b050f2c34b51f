import { Copy, Wrench } from "lucide-react";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { PromptSections } from "@/components/prompt/prompt-sections";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Tabs } from "@/components/ui/tabs";
import { TextDiff } from "@/components/ui/text-diff";
import type { Mode } from "@/lib/domain/spectrum";
import type { ApplicationStage, ToolOffer } from "@/lib/domain/trace";
import { Stage } from "./stage";
import { counted, describeTool } from "./wording";

async function copy(prompt: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(prompt);
    toast("Prompt copied");
  } catch {
    toast.error("The browser did not allow copying. Select the text and copy it instead.");
  }
}

function Tools({ tools }: { tools: readonly ToolOffer[] }): ReactElement {
  return (
    <div className="mt-1 border-t pt-3">
      <h3 className="mb-1 font-semibold text-xs">Tools</h3>
      <ul aria-label="Tools" className="flex flex-col gap-1 text-xs">
        {tools.map((tool) => (
          <li key={tool.name} className="flex items-center gap-1.5">
            <Wrench aria-hidden className="size-3 shrink-0 text-faint" />
            <code
              className={cn(
                "truncate",
                ["removed", "withheld"].includes(tool.fate) && "text-faint line-through",
              )}
            >
              {tool.name}
            </code>
            <span className="ml-auto truncate text-muted">{describeTool(tool)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Prompt({ stage, mode }: { stage: ApplicationStage; mode: Mode | null }): ReactElement {
  const { sections, prompt, base_prompt, tokens, tools } = stage;
  const [view, setView] = useState("sections");
  const diff =
    prompt === base_prompt ? (
      <p className="text-muted">This is the base prompt, unchanged.</p>
    ) : (
      <div className="font-mono text-xs leading-5">
        <TextDiff before={base_prompt} after={prompt} by="lines" />
      </div>
    );
  const raw = (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs leading-5">
      {prompt}
    </pre>
  );
  return (
    <Stage name="application" note={`What the agent is told, about ${counted(tokens, "token")}`}>
      <Tabs
        label="Prompt view"
        value={view}
        onChange={setView}
        className="-mt-1"
        panelClassName="pt-3"
        actions={
          <Button variant="ghost" size="sm" icon={Copy} onClick={() => copy(prompt)}>
            Copy prompt
          </Button>
        }
        tabs={[
          {
            value: "sections",
            label: "Sections",
            content: <PromptSections sections={sections} mode={mode} />,
          },
          { value: "diff", label: "Diff against base", content: diff },
          { value: "raw", label: "Raw", content: raw },
        ]}
      />
      {tools.length > 0 && <Tools tools={tools} />}
    </Stage>
  );
}
