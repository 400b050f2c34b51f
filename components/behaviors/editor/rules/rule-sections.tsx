import { Plus } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { ForceBadge } from "@/components/trace/prompt/force-badge";
import { Button } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { Section } from "@/components/ui/page";
import { RULE_KINDS, type RuleKind } from "./rule-kinds";
import type { Rules } from "./use-rules";

interface RuleSectionsProps extends EditorProps {
  rules: Rules;
}

export function RuleSections({ rules, ...props }: RuleSectionsProps): ReactNode {
  return rules.shown.map((kind) => (
    <Section
      key={kind.title}
      title={kind.title}
      description={kind.description}
      actions={
        <>
          {kind.force && <ForceBadge force={kind.force} />}
          {!kind.isNeeded?.(props.draft.content) && (
            <Button
              size="sm"
              variant="ghost"
              aria-label={`Remove ${kind.title.toLowerCase()}`}
              onClick={() => rules.remove(kind)}
            >
              Remove
            </Button>
          )}
        </>
      }
    >
      <kind.Form {...props} />
      {!rules.isUntouched(kind) && <FieldNotes {...props} fields={kind.fields} />}
    </Section>
  ));
}

export function AddRule({ rules }: { rules: Rules }): ReactElement {
  const row = useRef<HTMLDivElement>(null);
  const added = useRef<RuleKind>(null);
  const offered = RULE_KINDS.filter((kind) => !rules.shown.includes(kind));

  function add(kind: RuleKind): void {
    added.current = kind;
    rules.add(kind);
  }

  function focusAdded(event: Event): void {
    if (!added.current) return;
    event.preventDefault();
    const section = row.current?.parentElement?.querySelector(`section[aria-label="${added.current.title}"]`);
    section?.scrollIntoView({ block: "nearest" });
    section?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    added.current = null;
  }

  return (
    <div ref={row} className="flex items-center gap-3 border-b px-5 py-3">
      <Menu
        label="Rules"
        align="start"
        items={offered.map((kind) => ({
          label: kind.title,
          hint: kind.description,
          onSelect: () => add(kind),
        }))}
        onCloseAutoFocus={focusAdded}
        trigger={
          <Button size="sm" icon={Plus} disabled={offered.length === 0}>
            Add…
          </Button>
        }
      />
      <p className="text-faint text-xs">Keywords, conditions, actions, conduct and more.</p>
    </div>
  );
}
