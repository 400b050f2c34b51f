import { Copy } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { copyText } from "@/components/accounts/copy-text";
import { PromptNotices } from "@/components/prompt/prompt-notices";
import { PromptSections } from "@/components/prompt/prompt-sections";
import { RuleList } from "@/components/prompt/rule-list";
import { ToolList } from "@/components/prompt/tool-list";
import { BudgetLine, TurnPolicyLine } from "@/components/prompt/turn-limits";
import { Button } from "@/components/ui/button";
import { Tabs } from "@/components/ui/tabs";
import { TextDiff } from "@/components/ui/text-diff";
import type { Mode } from "@/lib/domain/spectrum";
import type { ApplicationStage } from "@/lib/domain/trace";
import { Stage } from "./stage";
import { counted } from "./wording";

export function Prompt({ stage, mode }: { stage: ApplicationStage; mode: Mode | null }): ReactElement {
  const { sections, prompt, base_prompt, tokens, tools, rules, turn_policy, budget } = stage;
  const [view, setView] = useState("sections");
  const rawText = useRef<HTMLPreElement>(null);

  function selectRaw(): void {
    setView("raw");
    requestAnimationFrame(() => rawText.current && getSelection()?.selectAllChildren(rawText.current));
  }

  const diff =
    prompt === base_prompt ? (
      <p className="text-muted">This is the base prompt, unchanged.</p>
    ) : (
      <div className="font-mono text-xs leading-5">
        <TextDiff before={base_prompt} after={prompt} by="lines" />
      </div>
    );
  const raw = (
    <pre
      ref={rawText}
      className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs leading-5"
    >
      {prompt}
    </pre>
  );
  return (
    <Stage name="application" note={`What the agent is told, about ${counted(tokens, "token")}`}>
      <PromptNotices stage={stage} />
      <BudgetLine budget={budget} />
      <TurnPolicyLine policy={turn_policy} />
      <div>
        <ToolList tools={tools} />
        <RuleList rules={rules} />
      </div>
      <Tabs
        label="Prompt view"
        value={view}
        onChange={setView}
        className="-mt-1"
        panelClassName="pt-3"
        actions={
          <Button variant="ghost" size="sm" icon={Copy} onClick={() => copyText(prompt, selectRaw)}>
            Copy prompt
          </Button>
        }
        tabs={[
          {
            value: "sections",
            label: "Sections",
            content: <PromptSections sections={sections} mode={mode} showsPriority />,
          },
          { value: "diff", label: "Diff against base", content: diff },
          { value: "raw", label: "Raw", content: raw },
        ]}
      />
    </Stage>
  );
}
