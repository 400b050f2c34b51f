import { type ReactElement, useId } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { wordOptions } from "@/components/behaviors/import/wording";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { type Option, Select } from "@/components/ui/select";
import { CATEGORIES, PRIORITIES } from "@/lib/domain/behavior";

function optionsFor<Value extends string>(values: readonly Value[]): Option<Value | "">[] {
  return [{ value: "", label: "Not set" }, ...wordOptions(values)];
}

export function TagFields({ draft, workspace }: EditorProps): ReactElement {
  const { content, update, errorAt } = draft;
  const { tags } = content;
  const domainsId = useId();
  const domains = new Set(workspace.behaviors.flatMap((behavior) => behavior.content.tags.domain ?? []));
  return (
    <div className="grid grid-cols-3 gap-3">
      <Field label="Category" error={errorAt("tags.category")}>
        {(control) => (
          <Select
            {...control}
            value={tags.category ?? ""}
            options={optionsFor(CATEGORIES)}
            onChange={(category) => update({ tags: { ...tags, category: category || null } })}
          />
        )}
      </Field>
      <Field label="Priority" error={errorAt("tags.priority")}>
        {(control) => (
          <Select
            {...control}
            value={tags.priority ?? ""}
            options={optionsFor(PRIORITIES)}
            onChange={(priority) => update({ tags: { ...tags, priority: priority || null } })}
          />
        )}
      </Field>
      <Field label="Domain" error={errorAt("tags.domain")}>
        {(control) => (
          <Input
            {...control}
            list={domainsId}
            value={tags.domain ?? ""}
            onChange={({ target }) => update({ tags: { ...tags, domain: target.value || null } })}
          />
        )}
      </Field>
      <datalist id={domainsId}>
        {Array.from(domains, (domain) => (
          <option key={domain} value={domain} />
        ))}
      </datalist>
    </div>
  );
}
