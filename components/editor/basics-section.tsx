import type { ReactElement } from "react";
import { FieldFindings } from "@/components/findings/field-findings";
import { TextField } from "@/components/items/text-field";
import { Checkbox } from "@/components/ui/checkbox";
import type { EditorProps } from "./editor-props";
import { ServicesField } from "./services-field";
import { TagFields } from "./tag-fields";

export function BasicsSection(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  return (
    <section aria-label="Basics" className="flex flex-col gap-3 border-b px-5 py-4">
      <div className="grid grid-cols-[1fr_auto] items-start gap-4">
        <TextField
          label="Name"
          placeholder="Such as hydration-advice"
          value={content.name}
          error={errorAt("name")}
          onChange={(name) => update({ name })}
        />
        <div className="pt-6.5">
          <Checkbox checked={content.is_active} onChange={(is_active) => update({ is_active })}>
            Active
          </Checkbox>
        </div>
      </div>
      <TextField
        multiline
        label="Description"
        placeholder="When does this apply?"
        className="min-h-8"
        value={content.description}
        error={errorAt("description")}
        onChange={(description) => update({ description })}
      />
      <TagFields {...props} />
      <ServicesField {...props} />
      <FieldFindings {...props} fields={["tags", "applied_to_services"]} />
    </section>
  );
}
