import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { FieldDiff } from "@/components/drafts/content-diff";
import { type FieldChange, fieldChanges } from "@/components/drafts/field-changes";
import { fieldLabel } from "@/components/drafts/field-wording";
import type { ChangeKind } from "@/lib/domain/change";
import type { Workspace } from "@/lib/domain/snapshot";
import { valueText, writtenFields } from "./item-fields";

export function fieldsToShow(kind: ChangeKind, before: object | null, after: object): FieldChange[] {
  return before ? fieldChanges(before, after) : writtenFields(kind, after);
}

/** The workspace only puts names to ids. Without it, a reviewer must still see every field. */
const NO_NAMES: Workspace = {
  notice: "",
  services: [],
  behaviors: [],
  pair_rules: [],
  scenarios: [],
  personas: [],
  waivers: [],
};

interface FieldListProps {
  kind: ChangeKind;
  /** With null, the content is shown whole. */
  before: object | null;
  after: object;
  /** Both get the field's path, such as `action.instruction`. */
  beside?: (field: string) => ReactNode;
  below?: (field: string) => ReactNode;
}

export function FieldList({ kind, before, after, beside, below }: FieldListProps): ReactNode {
  const workspace = useWorkspace().data ?? NO_NAMES;
  const fields = fieldsToShow(kind, before, after);
  if (fields.length === 0)
    return <p className="text-muted">{before ? "No field differs." : "It has only a name."}</p>;
  return (
    <ul aria-label="Fields" className="@container divide-y rounded-lg border">
      {fields.map((change) => {
        const field = change.path.join(".");
        return (
          <li
            key={field}
            aria-label={fieldLabel(change.path)}
            className="group flex items-start gap-x-3 @max-lg:flex-wrap px-3 py-1.5"
          >
            <p className="wrap-anywhere shrink-0 @max-lg:flex-1 @lg:w-28 pt-0.5 font-medium text-muted text-xs">
              {fieldLabel(change.path)}
            </p>
            <div className="flex min-w-0 flex-1 flex-col gap-1.5 @max-lg:order-last @max-lg:basis-full">
              {before ? (
                <FieldDiff {...change} />
              ) : (
                <p className="wrap-anywhere whitespace-pre-wrap">{valueText(change, workspace)}</p>
              )}
              {below?.(field)}
            </div>
            {beside?.(field)}
          </li>
        );
      })}
    </ul>
  );
}
