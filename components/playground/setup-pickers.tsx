import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { type Option, Select } from "@/components/ui/select";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { newConversationHref, type Setup, showAddress } from "./location";
import { useRunsOnOptions } from "./runs-on";

type Named = Item<{ name: string; is_archived: boolean }>;

/** An archived item is on offer only while it is the chosen one. */
export function itemOptions(items: readonly Named[], chosenId: string | null): Option<string>[] {
  return items
    .filter(({ id, content }) => !content.is_archived || id === chosenId)
    .map(({ id, content }) => ({
      value: id,
      label: content.name + (content.is_archived ? " (archived)" : ""),
    }));
}

export function personaOptions({ personas }: Workspace, chosenId: string | null): Option<string>[] {
  return [{ value: "", label: "No persona" }, ...itemOptions(personas, chosenId)];
}

interface SetupPickersProps {
  workspace: Workspace;
  setup: Setup;
  /** A conversation that has begun keeps its setup, so a change opens a new one. */
  begun: boolean;
  disabled: boolean;
  /** Before it has begun. */
  onPick: (setup: Setup) => void;
}

export function SetupPickers({ workspace, setup, begun, disabled, onPick }: SetupPickersProps): ReactElement {
  const router = useRouter();
  const runsOnOptions = useRunsOnOptions(setup.runs_on);
  const title = begun ? "Changing this starts a new conversation" : undefined;
  function change(part: Partial<Setup>): void {
    const picked = { ...setup, ...part };
    if (begun) {
      router.push(newConversationHref(picked));
      return;
    }
    onPick(picked);
    showAddress(newConversationHref(picked));
  }
  return (
    <div className="grid shrink-0 grid-cols-[5fr_6fr_7fr] gap-2 border-b px-3 pt-2 pb-2.5">
      <Field label="Service">
        {(control) => (
          <Select
            {...control}
            title={title}
            disabled={disabled}
            value={setup.service_id}
            options={itemOptions(workspace.services, setup.service_id)}
            onChange={(service_id) => change({ service_id })}
          />
        )}
      </Field>
      <Field label="Persona">
        {(control) => (
          <Select
            {...control}
            title={title}
            disabled={disabled}
            value={setup.persona_id ?? ""}
            options={personaOptions(workspace, setup.persona_id)}
            onChange={(personaId) => change({ persona_id: personaId || null })}
          />
        )}
      </Field>
      <Field label="Runs on">
        {(control) => (
          <Select
            {...control}
            title={title}
            disabled={disabled}
            value={setup.runs_on}
            options={runsOnOptions}
            onChange={(runs_on) => change({ runs_on })}
          />
        )}
      </Field>
    </div>
  );
}
