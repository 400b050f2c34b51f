import { type ReactElement, useState } from "react";
import { withValueAt } from "@/components/drafts/field-changes";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/page";
import { USER_MODEL_FIELDS, type UserModel } from "@/lib/domain/persona";
import type { FieldsProps } from "./known-fields";
import { ValueField } from "./value-field";

function problemWith(name: string, userModel: UserModel): string | undefined {
  if (Object.hasOwn({ ...USER_MODEL_FIELDS, ...userModel }, name))
    return `There is already a field “${name}”.`;
  return /^[a-z]\w*$/i.test(name) ? undefined : "Start with a letter, then use letters, digits and _.";
}

export function ExtraFields({ userModel, onChange }: FieldsProps): ReactElement {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState<string>();
  const extras = Object.entries(userModel).filter(([field]) => !Object.hasOwn(USER_MODEL_FIELDS, field));
  const set = (field: string, value: unknown): void => onChange(withValueAt(userModel, [field], value));

  function add(blank: string | string[]): void {
    const name = typed.trim().replace(/\s+/g, "_");
    const problem = problemWith(name, userModel);
    setError(problem);
    if (problem) return;
    set(name, blank);
    setTyped("");
  }

  return (
    <Section title="Extra fields" description="Anything else that your own system knows about its users.">
      {extras.map(([field, value]) => (
        <div key={field} className="grid grid-cols-[minmax(0,1fr)_auto] gap-1">
          <ValueField
            label={field}
            hint={`In an instruction: {{user.${field}}}`}
            value={value}
            onChange={(next) => set(field, next)}
          />
          <Button
            size="sm"
            variant="ghost"
            aria-label={`Remove the field ${field}`}
            className="mt-5.5"
            onClick={() => set(field, undefined)}
          >
            Remove
          </Button>
        </div>
      ))}
      <Field label="New field" error={error}>
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              placeholder="Its name, such as member_since"
              value={typed}
              onChange={({ target }) => {
                setTyped(target.value);
                setError(undefined);
              }}
              onKeyDown={({ key }) => key === "Enter" && add("")}
            />
            <Button onClick={() => add("")}>Add as text</Button>
            <Button onClick={() => add([])}>Add as a list</Button>
          </div>
        )}
      </Field>
    </Section>
  );
}
