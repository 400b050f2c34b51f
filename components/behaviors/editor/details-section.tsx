import { type ReactElement, useId } from "react";
import { appliedServices, type EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { Input } from "@/components/ui/input";
import { TextField } from "@/components/ui/text-field";
import { ServicesField } from "./services-field";
import { TagFields } from "./tag-fields";

const FIELDS = ["description", "tags.category", "tags.priority", "tags.domain", "owner", "rationale"];

export function NameField({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  const id = useId();
  const error = errorAt("name");
  return (
    <div className="px-5 pt-3">
      <div className="flex items-center gap-3">
        <label htmlFor={id} className="font-semibold">
          Name
        </label>
        <Input
          id={id}
          placeholder="Such as hydration-advice"
          autoComplete="off"
          aria-invalid={error !== undefined}
          value={content.name}
          onChange={({ target }) => update({ name: target.value })}
        />
      </div>
      {error && <p className="mt-1 text-danger text-xs">{error}</p>}
    </div>
  );
}

/** What the behavior is filed under. It stays open while a release would miss any of it. */
export function DetailsSection(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  const { category, domain, priority, ...rest } = content.tags;
  const otherTags = Object.entries(rest).filter(([, value]) => value);
  const services = appliedServices(props).map((service) => service.content.name);
  const needed = [services.join(", "), category, priority && `${priority} priority`, domain];
  const text = (field: "description" | "owner" | "rationale", label: string, hint: string): ReactElement => (
    <TextField
      multiline={field !== "owner"}
      label={label}
      placeholder={hint}
      className="min-h-8"
      value={content[field]}
      error={errorAt(field)}
      onChange={(value) => update({ [field]: value })}
    />
  );
  return (
    <section aria-label="Details" className="flex flex-col gap-2 border-b px-5 py-3">
      <Disclosure
        title="Details"
        summary={needed.filter(Boolean).join(" · ")}
        reveal={!needed.every(Boolean) || FIELDS.some((field) => errorAt(field))}
      >
        <ServicesField {...props} />
        <TagFields {...props} />
        {text("description", "Description", "When does this apply?")}
        {text("owner", "Owner", "The team to ask about it")}
        {text("rationale", "Rationale", "What goes wrong without it?")}
        <Checkbox checked={content.dual_purpose} onChange={(dual_purpose) => update({ dual_purpose })}>
          Also serves safety
          <span className="block text-faint text-xs">
            It is then a safeguard, whatever its category: it fires more readily and needs a reviewer.
          </span>
        </Checkbox>
        <Checkbox checked={content.is_active} onChange={(is_active) => update({ is_active })}>
          Switched on
          <span className="block text-faint text-xs">
            Switched off, it never fires. Real users meet either change only once it is released.
          </span>
        </Checkbox>
        {otherTags.length > 0 && (
          <p className="flex flex-wrap items-center gap-1.5 font-medium text-xs">
            Also imported
            {otherTags.map(([name, value]) => (
              <Badge key={name}>{`${name}: ${value}`}</Badge>
            ))}
          </p>
        )}
      </Disclosure>
      <FieldNotes {...props} fields={["tags", "applied_to_services", "dual_purpose", ...FIELDS]} />
    </section>
  );
}
