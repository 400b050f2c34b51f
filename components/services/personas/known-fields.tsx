import type { ReactElement } from "react";
import { isSame, withValueAt } from "@/components/drafts/field-changes";
import { Section } from "@/components/ui/page";
import { USER_MODEL_FIELDS, type UserModel } from "@/lib/domain/persona";
import { ValueField } from "./value-field";

const LIST_FIELDS = ["preferences", "history"];
const FACTS = Object.entries(USER_MODEL_FIELDS).filter(([field]) => field !== "memories");

export interface FieldsProps {
  userModel: UserModel;
  onChange: (userModel: UserModel) => void;
}

function labelOf(field: string): string {
  return field === "name" ? "Goes by" : field.charAt(0).toUpperCase() + field.slice(1);
}

export function KnownFields({ userModel, onChange }: FieldsProps): ReactElement {
  return (
    <Section title="What the agent knows" description="Every field is optional.">
      <div className="grid grid-cols-2 gap-3">
        {FACTS.map(([field, hint]) => {
          const isList = LIST_FIELDS.includes(field);
          const blank = isList ? [] : "";
          return (
            <div key={field} className={isList ? "col-span-2" : undefined}>
              <ValueField
                label={labelOf(field)}
                hint={field === "tier" ? hint : undefined}
                value={userModel[field] ?? blank}
                onChange={(value) =>
                  onChange(withValueAt(userModel, [field], isSame(value, blank) ? undefined : value))
                }
              />
            </div>
          );
        })}
      </div>
    </Section>
  );
}
