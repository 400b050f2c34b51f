import type { ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { KeyField as KeyName } from "@/lib/studio/settings/settings-view";
import { LockedBy } from "./setting-field";
import type { SettingsForm } from "./use-settings-form";

interface KeyFieldProps {
  form: SettingsForm;
  name: KeyName;
  address: "chat_base_url" | "embedding_base_url";
  label: string;
}

/** A key can be typed, replaced or removed, but the server never sends one back. */
export function KeyField({ form, name, address, label }: KeyFieldProps): ReactElement {
  const { set_by, has_key } = form.saved;
  const typed = form.values[name];
  const moved = form.isEdited(address);
  const variable = moved ? undefined : (set_by[name] ?? set_by[address]);
  const isKept = has_key[name] && !moved && typed === undefined;

  function hint(): ReactNode {
    if (variable)
      return set_by[name] ? (
        <LockedBy variable={variable} />
      ) : (
        "Set OPENAI_API_KEY, as the address comes from the environment."
      );
    if (!has_key[name] || typed) return "Kept on the studio's server. Leave blank if none is needed.";
    if (isKept) return "It is never shown again. Type a new one to replace it.";
    return (
      <span className="text-warning">
        {moved
          ? "The current key will not be sent to the new address."
          : "The stored key is removed when you save."}
      </span>
    );
  }

  return (
    <Field label={label} hint={hint()} error={form.errorAt(name)}>
      {(control) => (
        <div className="flex gap-2">
          <Input
            {...control}
            type="password"
            autoComplete="new-password"
            disabled={variable !== undefined}
            placeholder={isKept ? "A key is stored" : "No key"}
            value={typed ?? ""}
            onChange={({ target }) => form.edit({ [name]: target.value || undefined })}
          />
          {isKept && !variable && <Button onClick={() => form.edit({ [name]: "" })}>Remove</Button>}
        </div>
      )}
    </Field>
  );
}
