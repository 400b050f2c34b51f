import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api, call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { nameOptions } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { counted } from "@/lib/domain/display";
import { SettingField } from "./setting-field";
import type { SettingsForm } from "./use-settings-form";

/** Typed, or picked from the server's list. The server is asked only on a click, since that sends it the key. */
export function ChatModelField({ form }: { form: SettingsForm }): ReactElement {
  const { chat_base_url, chat_api_key, chat_model } = form.values;
  const json = { chat_base_url, chat_api_key };
  const list = useMutation({ mutationFn: () => call(api.settings["chat-models"].$post({ json })) });
  const models = list.data ?? [];
  const problem = list.data?.length === 0 ? "The server lists no model." : list.error?.message;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <div className="flex items-start gap-2 *:first:flex-1">
        {models.length > 0 ? (
          <Field label="Chat model name" hint={`The server lists ${counted(models.length, "model")}.`}>
            {(control) => (
              <Select
                {...control}
                value={chat_model}
                options={[{ value: "", label: "None" }, ...nameOptions(models, [chat_model])]}
                onChange={(name) => form.edit({ chat_model: name })}
              />
            )}
          </Field>
        ) : (
          <SettingField
            form={form}
            name="chat_model"
            label="Chat model name"
            placeholder="None"
            hint="Blank turns the chat model off."
          />
        )}
        {!form.saved.set_by.chat_model && (
          <Button
            className="mt-5"
            busy={list.isPending}
            onClick={() => (models.length > 0 ? list.reset() : list.mutate())}
          >
            {models.length > 0 ? "Type a name" : "List models"}
          </Button>
        )}
      </div>
      {problem && (
        <p role="alert" className="text-danger text-xs">
          {problem}
        </p>
      )}
    </div>
  );
}
