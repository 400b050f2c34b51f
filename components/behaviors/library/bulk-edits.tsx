import { type ReactElement, useState } from "react";
import { BulkDialog, type BulkProps } from "@/components/behaviors/bulk-dialog";
import { NameList } from "@/components/behaviors/import/name-list";
import { wordOptions } from "@/components/behaviors/import/wording";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { CATEGORIES, type Category, PRIORITIES, type Priority } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { inUse } from "@/lib/domain/snapshot";
import { useBulkEdit } from "./use-bulk-edit";

const MODES = {
  add: "Add them to these services",
  set: "Put them on these services only",
  remove: "Take them off these services",
};
const AS_DRAFTS = "Each that changes gets a new draft. What is live stays as it is until you publish.";

export function ServicesDialog({ behaviors, workspace, onClose }: BulkProps): ReactElement {
  const saveEdit = useBulkEdit();
  const [mode, setMode] = useState<keyof typeof MODES>("add");
  const [ids, setIds] = useState<string[]>([]);
  const options = inUse(workspace.services).map(({ id, content }) => ({ value: id, label: content.name }));
  return (
    <BulkDialog
      title={`Assign services to ${counted(behaviors.length, "behavior")}`}
      description={AS_DRAFTS}
      action="Assign"
      disabled={ids.length === 0}
      run={() => saveEdit(behaviors, { type: "services", mode, ids })}
      onClose={onClose}
    >
      <Field label="What to do">
        {(control) => <Select {...control} options={optionsOf(MODES)} value={mode} onChange={setMode} />}
      </Field>
      <CheckboxGroup
        label="Services"
        hint={options.length === 0 ? "There is no service yet. Describe one under Services." : undefined}
        options={options}
        values={ids}
        onChange={setIds}
      />
    </BulkDialog>
  );
}

export function TagsDialog({ behaviors, onClose }: BulkProps): ReactElement {
  const saveEdit = useBulkEdit();
  const [category, setCategory] = useState<Category | null>(null);
  const [priority, setPriority] = useState<Priority | null>(null);
  const [domain, setDomain] = useState("");
  const [owner, setOwner] = useState("");
  const tags = {
    ...(category && { category }),
    ...(priority && { priority }),
    ...(domain.trim() && { domain }),
  };
  return (
    <BulkDialog
      title={`Set the details of ${counted(behaviors.length, "behavior")}`}
      description={AS_DRAFTS}
      action="Set details"
      disabled={Object.keys(tags).length === 0 && owner.trim() === ""}
      run={() => saveEdit(behaviors, { type: "tags", tags, owner: owner.trim() || undefined })}
      onClose={onClose}
    >
      <ChoiceField
        label="Category"
        none="Leave as it is"
        options={wordOptions(CATEGORIES)}
        value={category}
        onChange={setCategory}
      />
      <ChoiceField
        label="Priority"
        none="Leave as it is"
        options={wordOptions(PRIORITIES)}
        value={priority}
        onChange={setPriority}
      />
      <TextField label="Domain" placeholder="Leave as it is" value={domain} onChange={setDomain} />
      <TextField label="Owner" placeholder="Leave as it is" value={owner} onChange={setOwner} />
    </BulkDialog>
  );
}

/** Takes only behaviors that have a draft. `live` has the ids of those that are live as well. */
export function DiscardDialog({
  behaviors,
  live,
  onClose,
}: BulkProps & { live: ReadonlySet<string> }): ReactElement {
  const saveEdit = useBulkEdit();
  const groups = [
    { fate: "Back to the live version", members: behaviors.filter(({ id }) => live.has(id)) },
    { fate: "Archived, as no version is live", members: behaviors.filter(({ id }) => !live.has(id)) },
  ].filter(({ members }) => members.length > 0);
  return (
    <BulkDialog
      title={`Discard ${counted(behaviors.length, "draft")}?`}
      description="Each draft stays in its behavior’s history, and can be restored from there."
      action="Discard"
      danger
      disabled={behaviors.length === 0}
      run={() => saveEdit(behaviors, { type: "discard" })}
      onClose={onClose}
    >
      {groups.map(({ fate, members }) => (
        <section key={fate} aria-label={fate}>
          <h3 className="font-medium">{fate}</h3>
          <NameList names={members.map(({ content }) => content.name)} />
        </section>
      ))}
    </BulkDialog>
  );
}
