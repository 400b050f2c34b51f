import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { ChoiceChips } from "@/components/ui/choice-chips";
import { type Behavior, hasTriggers, isOverride } from "@/lib/domain/behavior";
import { inUse } from "@/lib/domain/snapshot";

type Partners = NonNullable<Behavior["alongside"]>;

function sentence(behavior: Behavior): string {
  if (!behavior.alongside) return "Choose a behavior or a domain. Until then, it competes with all of them.";
  if (isOverride(behavior)) return "It is an override, so it can still shut out a behavior that it joins.";
  if (hasTriggers(behavior)) return "When a message fits both it and one of these, both apply.";
  const conditions = behavior.conditions.rules.length > 0 ? " and its conditions hold" : "";
  return `With no triggers, it applies whenever one of these does${conditions}.`;
}

export function Alongside({ draft: { content, saved, update }, workspace }: EditorProps): ReactElement {
  const partners: Partners = content.alongside ?? { behaviors: [], domains: [] };
  const others = inUse(workspace.behaviors).filter(({ id }) => id !== saved.id);
  const domains = new Set([
    ...others.flatMap((other) => other.content.tags.domain || []),
    ...partners.domains,
  ]);

  function choose(change: Partial<Partners>): void {
    const chosen = { ...partners, ...change };
    update({ alongside: chosen.behaviors.length + chosen.domains.length > 0 ? chosen : undefined });
  }

  return (
    <>
      <ChoiceChips
        label="These behaviors"
        prompt="Add a behavior"
        options={others
          .map(({ id, content: { name } }) => ({ value: id, label: name }))
          .sort((a, b) => a.label.localeCompare(b.label))}
        values={partners.behaviors}
        onChange={(behaviors) => choose({ behaviors })}
      />
      <ChoiceChips
        label="Any behavior in these domains"
        prompt="Add a domain"
        options={[...domains].sort().map((domain) => ({ value: domain, label: domain }))}
        values={partners.domains}
        onChange={(chosen) => choose({ domains: chosen })}
      />
      <p aria-live="polite" className="text-muted text-xs">
        {sentence(content)}
      </p>
    </>
  );
}
