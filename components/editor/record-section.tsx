import type { ReactElement } from "react";
import { TextField } from "@/components/items/text-field";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Section } from "@/components/ui/page";
import type { EditorProps } from "./editor-props";

export function RecordSection({ draft }: EditorProps): ReactElement {
  const { content, update, errorAt } = draft;
  const { category: _category, domain: _domain, priority: _priority, ...otherTags } = content.tags;
  const tags = Object.entries(otherTags).filter(([, value]) => value);
  return (
    <Section
      title="Purpose"
      explain={["Safeguard"]}
      description="Who answers for this behavior, and why it exists."
    >
      <TextField
        label="Owner"
        placeholder="The team to ask about it"
        value={content.owner}
        error={errorAt("owner")}
        onChange={(owner) => update({ owner })}
      />
      <TextField
        multiline
        label="Rationale"
        placeholder="What goes wrong without it?"
        value={content.rationale}
        error={errorAt("rationale")}
        onChange={(rationale) => update({ rationale })}
      />
      <Checkbox checked={content.dual_purpose} onChange={(dual_purpose) => update({ dual_purpose })}>
        Dual purpose
        <span className="block text-faint text-xs">
          It serves safety too. Like safety and compliance behaviors it is then a safeguard, which the engine
          errs toward firing.
        </span>
      </Checkbox>
      {tags.length > 0 && (
        <p className="flex flex-wrap items-center gap-1.5 font-medium text-xs">
          Other tags
          {tags.map(([name, value]) => (
            <Badge key={name}>{`${name}: ${value}`}</Badge>
          ))}
        </p>
      )}
    </Section>
  );
}
