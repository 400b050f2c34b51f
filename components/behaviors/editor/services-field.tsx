import type { ReactElement } from "react";
import { appliedServices, type EditorProps, toggled } from "@/components/behaviors/editor-props";
import { Checkbox } from "@/components/ui/checkbox";
import { inUse } from "@/lib/domain/snapshot";

export function ServicesField({ draft, workspace }: EditorProps): ReactElement {
  const applied = draft.content.applied_to_services;
  // One that is archived or unknown is listed while the behavior names it, so that it can be unticked.
  const ids = new Set([
    ...inUse(workspace.services).map(({ id }) => id),
    ...draft.saved.content.applied_to_services,
    ...applied,
  ]);

  /** Keeps the saved order, so that unticking a service and ticking it again is no edit. */
  function apply(id: string, checked: boolean): void {
    const chosen = toggled(applied, id, checked);
    const inOrder = new Set([...draft.saved.content.applied_to_services, ...chosen]);
    draft.update({ applied_to_services: [...inOrder].filter((other) => chosen.includes(other)) });
  }

  function nameOf(id: string): string {
    const service = workspace.services.find((item) => item.id === id)?.content;
    if (!service) return `${id} (unknown)`;
    return service.is_archived ? `${service.name} (archived)` : service.name;
  }

  return (
    <fieldset className="wrap-anywhere flex min-w-0 flex-wrap items-center gap-x-4 gap-y-1">
      <legend className="float-left font-medium text-xs">Services</legend>
      {Array.from(ids, (id) => (
        <Checkbox key={id} checked={applied.includes(id)} onChange={(checked) => apply(id, checked)}>
          {nameOf(id)}
        </Checkbox>
      ))}
      {appliedServices({ draft, workspace }).length === 0 && (
        <p className="text-warning text-xs">On no service, it never fires.</p>
      )}
    </fieldset>
  );
}
