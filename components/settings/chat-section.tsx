import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { NumberInput } from "@/components/ui/number-input";
import { Section } from "@/components/ui/page";
import { type Option, Select } from "@/components/ui/select";
import type { Settings } from "@/lib/domain/settings";
import { ChatModelField } from "./chat-model-field";
import { KeyField } from "./key-field";
import { SettingField } from "./setting-field";
import type { SettingsForm } from "./use-settings-form";

/** By the address of their OpenAI-compatible API. Local servers are at their default ports. */
const PROVIDERS: Option<string>[] = [
  { value: "", label: "OpenAI" },
  { value: "https://api.anthropic.com/v1", label: "Anthropic" },
  { value: "https://generativelanguage.googleapis.com/v1beta/openai", label: "Google Gemini" },
  { value: "https://api.mistral.ai/v1", label: "Mistral" },
  { value: "https://api.groq.com/openai/v1", label: "Groq" },
  { value: "https://openrouter.ai/api/v1", label: "OpenRouter" },
  { value: "http://localhost:11434/v1", label: "Ollama (local)" },
  { value: "http://localhost:1234/v1", label: "LM Studio (local)" },
  { value: "http://localhost:8080/v1", label: "llama.cpp (local)" },
  { value: "http://localhost:8000/v1", label: "vLLM (local)" },
];

const JOBS: Option<Settings["selector"]>[] = [
  { value: "model", label: "Selects behaviors and replies" },
  { value: "local", label: "Only replies" },
];

const JOB_HINTS: Record<Settings["selector"], string> = {
  model: "It judges which candidates apply, in one call a turn.",
  local: "The studio picks behaviors by itself, from the phrases that you wrote.",
};

export function ChatSection({ form }: { form: SettingsForm }): ReactElement {
  const { selector, timeout_seconds, chat_base_url, chat_api_key } = form.values;
  const isKnown = PROVIDERS.some(({ value }) => value === chat_base_url);
  return (
    <Section
      title="Chat model"
      explain={["Local selector", "Candidate pool", "Degraded"]}
      description="Optional. Without one, the local selector picks behaviors and you type the agent's replies yourself."
    >
      <div className="grid grid-cols-2 gap-x-4 gap-y-3">
        <Field label="Provider" hint="Fills in the address. Local means on the studio's machine.">
          {(control) => (
            <Select
              {...control}
              disabled={form.saved.set_by.chat_base_url !== undefined}
              value={chat_base_url}
              options={
                isKnown ? PROVIDERS : [...PROVIDERS, { value: chat_base_url, label: "Another server" }]
              }
              // A key that was typed for one provider must not go to the next.
              onChange={(address) => form.edit({ chat_base_url: address, chat_api_key: undefined })}
            />
          )}
        </Field>
        <SettingField
          form={form}
          name="chat_base_url"
          label="Chat server address"
          placeholder="https://api.openai.com/v1"
          hint="Any OpenAI-compatible server. Blank means OpenAI."
        />
        <KeyField form={form} name="chat_api_key" address="chat_base_url" label="Chat server key" />
        <ChatModelField key={`${chat_base_url} ${chat_api_key}`} form={form} />
        <Field label="What the model does" hint={JOB_HINTS[selector]}>
          {(control) => (
            <Select
              {...control}
              value={selector}
              options={JOBS}
              onChange={(job) => form.edit({ selector: job })}
            />
          )}
        </Field>
        <Field
          label="Timeout in seconds"
          hint="After this long, the local selector decides and the turn is marked degraded."
          error={form.errorAt("timeout_seconds") && "Enter a number from 1 to 600."}
        >
          {(control) => (
            <NumberInput
              {...control}
              min={1}
              max={600}
              className="w-24"
              value={timeout_seconds}
              onChange={(seconds) => form.edit({ timeout_seconds: seconds ?? undefined })}
            />
          )}
        </Field>
      </div>
    </Section>
  );
}
