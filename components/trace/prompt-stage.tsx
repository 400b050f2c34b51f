import { Copy } from "lucide-react";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { copyText } from "@/components/accounts/copy-text";
import { ForceBadge } from "@/components/trace/prompt/force-badge";
import { Button } from "@/components/ui/button";
import { Tabs } from "@/components/ui/tabs";
import type { Mode } from "@/lib/domain/spectrum";
import type { ApplicationStage, Rule } from "@/lib/domain/trace";
import { PromptChanges } from "./prompt/prompt-changes";
import { PromptNotices } from "./prompt/prompt-notices";
import { PromptSections } from "./prompt/prompt-sections";
import { ToolList } from "./prompt/tool-list";
import { BudgetLine, TurnPolicyLine } from "./prompt/turn-limits";
import { Fold, Stage } from "./stage";
import { RULE_KINDS } from "./wording";

function RuleList({ rules }: { rules: readonly Rule[] }): ReactNode {
  if (rules.length === 0) return null;
  const enforced = rules.filter((rule) => rule.enforced).length;
  return (
    <Fold label={`Rules: ${enforced} guaranteed, ${rules.length - enforced} up to the model`}>
      <ul aria-label="Rules" className="mb-1 ml-4.5 divide-y text-xs">
        {rules.map((rule, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rules can repeat, and hold no state
          <li key={position} className="flex items-start gap-3 py-1.5">
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="text-muted">
                {RULE_KINDS[rule.kind]}
                {rule.by && `, from ${rule.by}`}
                {rule.carried_over && ", which was shut out"}
              </p>
              <p className={rule.kind === "instruction" ? "line-clamp-2" : undefined}>{rule.text}</p>
            </div>
            <ForceBadge force={rule.enforced ? "enforced" : "requested"} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}

export function Prompt({ stage, mode }: { stage: ApplicationStage; mode: Mode | null }): ReactElement {
  const { sections, prompt, tools, rules, turn_policy, budget } = stage;
  const [view, setView] = useState("changes");
  const rawText = useRef<HTMLPreElement>(null);

  function selectRaw(): void {
    setView("raw");
    requestAnimationFrame(() => rawText.current && getSelection()?.selectAllChildren(rawText.current));
  }

  const raw = (
    <pre
      ref={rawText}
      className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs leading-5"
    >
      {prompt}
    </pre>
  );
  return (
    <Stage
      name="application"
      ms={stage.ms}
      note={stage.fixed_reply ? "Not sent, since the reply is fixed" : "What the agent is told"}
    >
      <Tabs
        label="Prompt view"
        value={view}
        onChange={setView}
        className="-mt-1.5"
        panelClassName="pt-2"
        actions={
          <Button variant="ghost" size="sm" icon={Copy} onClick={() => copyText(prompt, selectRaw)}>
            Copy prompt
          </Button>
        }
        tabs={[
          {
            value: "changes",
            label: "What changed",
            content: <PromptChanges sections={sections} mode={mode} />,
          },
          {
            value: "sections",
            label: "Whole prompt",
            content: <PromptSections sections={sections} mode={mode} showsSource />,
          },
          { value: "raw", label: "Raw", content: raw },
        ]}
      />
      <PromptNotices stage={stage} />
      <div>
        <ToolList tools={tools} />
        <RuleList rules={rules} />
      </div>
      <TurnPolicyLine policy={turn_policy} />
      <BudgetLine budget={budget} />
    </Stage>
  );
}
